//! Small components that several pages share.

use super::browser::{copy, pause};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// A mistake in what the reader or author gave. Nothing while `text` is empty.
#[component]
pub(super) fn Problem(#[prop(into)] text: Signal<String>) -> impl IntoView {
    move || {
        let text = Some(text.get()).filter(|text| !text.is_empty())?;
        Some(view! { <p class="problem" role="alert">{text}</p> })
    }
}

#[component]
pub(super) fn Button(
    #[prop(optional)] class: &'static str,
    #[prop(into)] label: Signal<String>,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    view! { <button type="button" class=class on:click=move |_| on_press.run(())>{label}</button> }
}

/// Brings back the reader's own text, while something has replaced it.
#[component]
pub(super) fn Undo(
    is_possible: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    view! {
        <Show when=move || is_possible.get()>
            <Button class="undo" label="Undo: bring back my text" on_press />
        </Show>
    }
}

/// A button that copies `text`, and then says so for a moment.
#[component]
pub(super) fn CopyButton(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let is_copied = RwSignal::new(false);
    let press = move |_| {
        let copying = copy(text.get());
        spawn_local(async move {
            is_copied.try_set(copying.await);
            pause(1500).await;
            is_copied.try_set(false);
        });
    };
    view! {
        <button type="button" class="copy" aria-label=move || is_copied.get().then_some("Copied") on:click=press>
            {label}
        </button>
    }
}

/// A titled part of the page.
#[component]
pub(super) fn Section(
    class: &'static str,
    title: &'static str,
    children: Children,
) -> impl IntoView {
    view! {
        <section class=class>
            <h2>{title}</h2>
            {children()}
        </section>
    }
}

/// A box that scrolls, which the keyboard must be able to reach.
#[component]
pub(super) fn Scroller(
    class: &'static str,
    #[prop(into)] label: String,
    children: Children,
) -> impl IntoView {
    view! { <div class=class tabindex="0" role="group" aria-label=label>{children()}</div> }
}
