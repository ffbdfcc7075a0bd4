//! Small pieces that several views share.

use super::Shell;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Throws on pages without a clipboard, such as those on plain http.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_clipboard(text: &str) -> Result<js_sys::Promise, JsValue>;
}

/// A part that follows the signals it reads. Boxing gives all of them one copy of Leptos's code.
pub(super) fn live(draw: impl FnMut() -> AnyView + Send + 'static) -> AnyView {
    let boxed: Box<dyn FnMut() -> AnyView + Send> = Box::new(draw);
    boxed.into_any()
}

pub(super) fn nothing() -> AnyView {
    ().into_any()
}

/// Runs `work` in a later task, unless the view that owns `alive` is gone by then.
pub(super) fn soon(work: impl FnOnce() + 'static, alive: RwSignal<String>) {
    let work: Box<dyn FnOnce()> = Box::new(work);
    let checked = move || {
        if !alive.is_disposed() {
            work();
        }
    };
    set_timeout(checked, std::time::Duration::ZERO);
}

/// The nearest element at or above an event's target that matches `selector`.
pub(super) fn target_within(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?
}

/// The number in the `data-index` at or above an event's target.
pub(super) fn target_index(event: &web_sys::Event) -> Option<usize> {
    target_within(event, "[data-index]")?.get_attribute("data-index")?.parse().ok()
}

/// Text in a box with a class: most of what the views draw.
pub(super) fn span(class: &'static str, text: &str) -> AnyView {
    view! { <span class=class>{text.to_owned()}</span> }.into_any()
}

pub(super) fn paragraph(class: &'static str, text: &str) -> AnyView {
    view! { <p class=class>{text.to_owned()}</p> }.into_any()
}

pub(super) fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

/// A titled part of the page.
pub(super) fn section(class: &'static str, title: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <section class=class><h2>{title}</h2>{children}</section> }.into_any()
}

/// A mistake in what the reader or author gave; nothing if `text` is empty.
pub(super) fn problem(text: &str) -> AnyView {
    match text {
        "" => nothing(),
        _ => view! { <p class="problem" role="alert">{text.to_owned()}</p> }.into_any(),
    }
}

/// Our own HTML, made from Markdown at build time. Never anything that a reader gave.
pub(super) fn prose(class: &'static str, html: &'static str) -> AnyView {
    view! { <div class=class inner_html=html></div> }.into_any()
}

pub(super) fn button(
    class: &'static str,
    label: &str,
    press: impl Fn() + Send + 'static,
) -> AnyView {
    event_button(class, label, Box::new(move |_| press()))
}

type Press = Box<dyn FnMut(web_sys::MouseEvent) + Send>;

fn event_button(class: &'static str, label: &str, press: Press) -> AnyView {
    view! { <button type="button" class=class on:click=press>{label.to_owned()}</button> }
        .into_any()
}

/// A button that copies what `text` gives, and says whether that worked.
pub(super) fn copy_button(label: &str, text: impl Fn() -> String + Send + 'static) -> AnyView {
    let shell = use_context::<Shell>();
    event_button("copy", label, Box::new(move |click| copy(shell, &click, text())))
}

fn copy(shell: Option<Shell>, click: &web_sys::Event, text: String) {
    let Some(button) = target_within(click, "button") else { return };
    let written = write_clipboard(&text);
    leptos::task::spawn_local(async move {
        let copied = match written {
            Ok(promise) => promise.await.is_ok(),
            Err(_) => false,
        };
        if !copied {
            let _ = window().prompt_with_message_and_default(
                "This page may not use the clipboard. Copy from here:",
                &text,
            );
        } else if let Some(shell) = shell.filter(|shell| !shell.status.is_disposed()) {
            let _ = button.set_attribute("data-copied", "");
            shell.status.set("Copied.".into());
            let unmark = move || drop(button.remove_attribute("data-copied"));
            set_timeout(unmark, std::time::Duration::from_millis(1500));
        }
    });
}

/// Saves `text` as a file, without any request.
pub(super) fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let blob = web_sys::Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))?;
    let url = web_sys::Url::create_object_url_with_blob(&blob)?;
    let link = document().create_element("a")?;
    link.set_attribute("href", &url)?;
    link.set_attribute("download", name)?;
    link.unchecked_into::<web_sys::HtmlElement>().click();
    web_sys::Url::revoke_object_url(&url)
}
