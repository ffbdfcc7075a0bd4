//! Form controls. What is typed into them stays out of spell checkers and autofill stores.

use super::browser::{MOST_TYPED, typed_text};
use crate::words::decimal;
use leptos::prelude::*;

#[component]
pub(super) fn Checkbox(
    name: &'static str,
    #[prop(into)] label: String,
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] on_change: Callback<bool>,
) -> impl IntoView {
    view! { <Tick kind="checkbox" name value="true".into() label checked on_change /> }
}

#[component]
fn Tick(
    kind: &'static str,
    name: &'static str,
    value: String,
    label: String,
    checked: Signal<bool>,
    on_change: Callback<bool>,
) -> impl IntoView {
    view! {
        <label class="tick">
            <input
                type=kind
                name=name
                value=value
                checked=checked.get_untracked()
                prop:checked=checked
                on:change=move |event| on_change.run(event_target_checked(&event))
            />
            <span>{label}</span>
        </label>
    }
}

/// Radio buttons, drawn side by side. Each option is a value and a label.
#[component]
pub(super) fn Radios(
    #[prop(into)] legend: String,
    name: &'static str,
    options: Vec<(String, String)>,
    /// The index of the chosen option.
    #[prop(into)]
    chosen: Signal<Option<usize>>,
    #[prop(into)] on_choose: Callback<usize>,
) -> impl IntoView {
    let button = |(index, (value, label))| {
        let checked = Signal::derive(move || chosen.get() == Some(index));
        let on_change = Callback::new(move |_| on_choose.run(index));
        view! { <Tick kind="radio" name value label checked on_change /> }
    };
    view! {
        <fieldset class="choice">
            <legend>{legend}</legend>
            <div class="segments">{options.into_iter().enumerate().map(button).collect_view()}</div>
        </fieldset>
    }
}

/// Options for [`Radios`] from values and labels.
pub(super) fn options(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(value, label)| (value.into(), label.into())).collect()
}

/// Options for [`Radios`] whose values are their labels.
pub(super) fn labels(labels: &[&str]) -> Vec<(String, String)> {
    labels.iter().map(|&label| (label.into(), label.into())).collect()
}

/// A slider over whole seconds from 0 to `most`.
#[component]
pub(super) fn Slider(
    name: &'static str,
    #[prop(into)] label: String,
    most: u32,
    seconds: Memo<u32>,
    /// The time to show in its place, if that can lie between two whole seconds.
    #[prop(optional)]
    exact: Option<Memo<f64>>,
    #[prop(into)] on_slide: Callback<u32>,
) -> impl IntoView {
    let amount = Signal::derive(move || {
        format!("{} s", decimal(exact.map_or_else(|| seconds.get().into(), |exact| exact.get())))
    });
    view! {
        <label class="slider">
            <span class="label">{label.clone()}</span>
            <input
                type="range"
                name=name
                min="0"
                max=most.to_string()
                aria-label=label
                aria-valuetext=amount
                value=seconds.get_untracked().to_string()
                prop:value=move || seconds.get().to_string()
                on:input=move |event| on_slide.run(typed_text(&event).parse().unwrap_or_default())
            />
            <span class="amount">{amount}</span>
        </label>
    }
}

/// A labelled field for one line of text.
#[component]
pub(super) fn TextLine(
    name: &'static str,
    #[prop(into)] label: String,
    #[prop(optional)] hint: &'static str,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] on_type: Callback<String>,
) -> impl IntoView {
    let text = Memo::new(move |_| text.get());
    view! {
        <label class="entry">
            <span class="label">{label}</span>
            <input
                name=name
                placeholder=hint
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                prop:value=text
                on:input=move |event| on_type.run(typed_text(&event))
            />
        </label>
    }
}

/// A labelled field for several lines.
#[component]
pub(super) fn TextArea(
    name: &'static str,
    label: &'static str,
    #[prop(optional)] hint: &'static str,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] on_type: Callback<String>,
) -> impl IntoView {
    let (text, field) = (Memo::new(move |_| text.get()), NodeRef::<leptos::html::Textarea>::new());
    // Of a huge paste we hold only the start, which must not replace the whole in the field.
    Effect::new(move |_| {
        if let Some(field) = field.get().filter(|_| text.read().len() < MOST_TYPED) {
            field.set_value(&text.read());
        }
    });
    view! {
        <label class="entry">
            <span class="label">{label}</span>
            <textarea
                node_ref=field
                name=name
                placeholder=hint
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                on:input=move |event| on_type.run(typed_text(&event))
            />
        </label>
    }
}
