//! Form controls. What is typed into them stays out of spell checkers and autofill stores.

use super::browser::{field, target_index, typed_text};
use super::element::{Element, Node, el, live};
use super::state::State;
use super::widgets::span;

type Handler<T> = Box<dyn Fn(T) + Send + Sync>;

fn tick(kind: &str, name: &str, value: &str, checked: bool) -> Element {
    el("input", "").attr("type", kind).attr("name", name).attr("value", value).checked(checked)
}

fn ticked(input: Element, label: &str) -> Node {
    el("label", "tick").holding(vec![input.holding(Vec::new()), span("", label)])
}

pub(super) fn checkbox(name: &str, label: &str, checked: bool, change: Handler<bool>) -> Node {
    let input = tick("checkbox", name, "true", checked);
    ticked(input.on("change", move |event| change(field(event).checked())), label)
}

/// Controls that are disabled in the prerendered page, where nothing would answer them.
pub(super) fn controls(class: &str, legend: &str, is_live: bool, mut children: Vec<Node>) -> Node {
    children.insert(0, el("legend", "").text(legend));
    el("fieldset", class).maybe("disabled", !is_live, "").holding(children)
}

/// Radio buttons, drawn side by side. Each option is a value and a label; `choose` gets its index.
pub(super) fn radios(
    legend: &str,
    name: &str,
    options: &[(&str, &str)],
    chosen: Option<usize>,
    choose: Handler<usize>,
) -> Node {
    let mut buttons = Vec::new();
    for (index, (value, label)) in options.iter().enumerate() {
        let input = tick("radio", name, value, chosen == Some(index));
        buttons.push(ticked(input.attr("data-index", &index.to_string()), label));
    }
    let changed = move |event: &web_sys::Event| target_index(event).map_or((), &choose);
    controls(
        "choice",
        legend,
        true,
        vec![el("div", "segments").on("change", changed).holding(buttons)],
    )
}

/// [`radios`] whose values are their labels.
pub(super) fn segments(
    legend: &str,
    name: &str,
    labels: &[&str],
    chosen: Option<usize>,
    choose: Handler<usize>,
) -> Node {
    let options: Vec<_> = labels.iter().map(|label| (*label, *label)).collect();
    radios(legend, name, &options, chosen, choose)
}

/// A slider over whole seconds from 0 to `most`.
pub(super) fn slider(
    name: &str,
    label: &str,
    seconds: u32,
    most: u32,
    slide: Handler<u32>,
) -> Node {
    let (shown, value) = (format!("{seconds} s"), seconds.to_string());
    let input = el("input", "")
        .attr("type", "range")
        .attr("name", name)
        .attr("min", "0")
        .attr("max", &most.to_string())
        .attr("aria-label", label)
        .attr("aria-valuetext", &shown)
        .attr("value", &value)
        .value(&value)
        .on("input", move |event| slide(field(event).value().parse().unwrap_or_default()));
    el("label", "slider").holding(vec![
        span("label", label),
        input.holding(Vec::new()),
        span("amount", &shown),
    ])
}

/// A labelled text field.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    tag: &'static str,
    name: &'a str,
    label: &'a str,
    hint: &'a str,
}

impl<'a> Entry<'a> {
    pub const fn line(name: &'a str, label: &'a str, hint: &'a str) -> Self {
        Self { tag: "input", name, label, hint }
    }

    pub const fn area(name: &'a str, label: &'a str, hint: &'a str) -> Self {
        Self { tag: "textarea", name, label, hint }
    }

    pub fn showing(&self, text: &str, typed: Handler<String>) -> Node {
        let input = el(self.tag, "")
            .attr("name", self.name)
            .attr("placeholder", self.hint)
            .attr("spellcheck", "false")
            .attr("autocomplete", "off")
            .attr("autocapitalize", "off")
            .value(text)
            .on("input", move |event| typed(typed_text(event)));
        el("label", "entry").holding(vec![span("label", self.label), input.holding(Vec::new())])
    }
}

impl Entry<'static> {
    pub fn tied_to(&'static self, text: State<String>) -> Node {
        live(move || self.showing(&text.get(), Box::new(move |typed| text.set(typed))))
    }
}
