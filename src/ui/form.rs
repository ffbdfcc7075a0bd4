//! Form controls. What is typed into them stays out of spell checkers and autofill stores.

use super::widgets::{group, live, span};
use leptos::prelude::*;

type Handler = Box<dyn FnMut(web_sys::Event) + Send>;

/// A radio button or a checkbox.
pub(super) struct Tick<'a> {
    pub kind: &'static str,
    pub name: &'static str,
    pub value: &'a str,
    pub label: &'a str,
    pub checked: bool,
}

impl Tick<'_> {
    pub fn view(self, change: impl Fn(bool) + Send + 'static) -> AnyView {
        self.with(Box::new(move |event| change(event_target_checked(&event))))
    }

    fn with(self, change: Handler) -> AnyView {
        let Self { kind, name, checked, .. } = self;
        let (value, label) = (self.value.to_owned(), self.label.to_owned());
        view! {
            <label class="tick">
                <input type=kind name=name value=value checked=checked prop:checked=checked on:change=change />
                <span>{label}</span>
            </label>
        }
        .into_any()
    }
}

pub(super) fn fieldset(
    class: &'static str,
    legend: &str,
    disabled: bool,
    children: Vec<AnyView>,
) -> AnyView {
    view! { <fieldset class=class disabled=disabled><legend>{legend.to_owned()}</legend>{children}</fieldset> }
        .into_any()
}

/// Radio buttons, drawn side by side, that choose one of `labels` by its index.
pub(super) fn segments(
    legend: &str,
    name: &'static str,
    labels: &[&str],
    chosen: Option<usize>,
    choose: impl Fn(usize) + Copy + Send + 'static,
) -> AnyView {
    let option = |(index, label): (usize, &&str)| {
        let tick =
            Tick { kind: "radio", name, value: label, label, checked: chosen == Some(index) };
        tick.view(move |_| choose(index))
    };
    let options = group("segments", labels.iter().enumerate().map(option).collect());
    fieldset("choice", legend, false, vec![options])
}

/// A slider over whole seconds from 0.
pub(super) fn slider(
    name: &'static str,
    label: &str,
    (value, most): (u32, u32),
    slide: impl Fn(u32) + Send + 'static,
) -> AnyView {
    let input = move |event| slide(event_target_value(&event).parse().unwrap_or_default());
    slider_with(name, label, value, most, Box::new(input))
}

fn slider_with(name: &'static str, label: &str, value: u32, most: u32, input: Handler) -> AnyView {
    let (shown, value) = (format!("{value} s"), value.to_string());
    view! {
        <label class="slider">
            {span("label", label)}
            <input
                type="range"
                name=name
                min="0"
                max=most.to_string()
                aria-label=label.to_owned()
                aria-valuetext=shown.clone()
                value=value.clone()
                prop:value=value
                on:input=input
            />
            {span("amount", &shown)}
        </label>
    }
    .into_any()
}

/// A labelled text field.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub name: &'static str,
    pub label: &'a str,
    pub hint: &'static str,
}

impl Entry<'_> {
    /// One line, showing `value`.
    pub fn line_with(self, value: String, input: Box<dyn Fn(String) + Send>) -> AnyView {
        let input: Handler = Box::new(move |event| input(event_target_value(&event)));
        self.labelled(
            view! {
                <input
                    type="text"
                    name=self.name
                    placeholder=self.hint
                    spellcheck="false"
                    autocomplete="off"
                    autocapitalize="off"
                    prop:value=value
                    on:input=input
                />
            }
            .into_any(),
        )
    }

    /// Several lines, showing `value`.
    pub fn area_with(self, value: String, input: Box<dyn Fn(String) + Send>) -> AnyView {
        let input: Handler = Box::new(move |event| input(event_target_value(&event)));
        self.labelled(
            view! {
                <textarea
                    name=self.name
                    placeholder=self.hint
                    spellcheck="false"
                    autocomplete="off"
                    autocapitalize="off"
                    prop:value=value
                    on:input=input
                ></textarea>
            }
            .into_any(),
        )
    }

    fn labelled(self, control: AnyView) -> AnyView {
        view! { <label class="entry">{span("label", self.label)}{control}</label> }.into_any()
    }
}

impl Entry<'static> {
    /// One line, tied to `text`.
    pub fn line(self, text: RwSignal<String>) -> AnyView {
        live(move || self.line_with(text.get(), Box::new(move |typed| text.set(typed))))
    }

    /// Several lines, tied to `text`.
    pub fn area(self, text: RwSignal<String>) -> AnyView {
        live(move || self.area_with(text.get(), Box::new(move |typed| text.set(typed))))
    }
}
