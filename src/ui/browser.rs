//! What the views need of the browser: event targets, later tasks, the clipboard and downloads.

use crate::jose::MAX_KEY_BYTES;
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlInputElement};

#[wasm_bindgen]
extern "C" {
    /// Throws on pages without a clipboard, such as those on plain http.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_clipboard(text: &str) -> Result<Promise, JsValue>;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &JsValue, milliseconds: u32);
    #[wasm_bindgen(js_name = requestAnimationFrame)]
    fn request_animation_frame(callback: &JsValue);

    pub(super) type Promise;
    #[wasm_bindgen(method)]
    fn then(this: &Promise, resolved: &JsValue, rejected: &JsValue);
}

type Work = Box<dyn FnOnce(JsValue)>;

fn once(work: Work) -> JsValue {
    Closure::once_into_js(work)
}

pub(super) fn after(milliseconds: u32, work: Work) {
    set_timeout(&once(work), milliseconds);
}

pub(super) fn next_frame(work: Work) {
    request_animation_frame(&once(work));
}

/// Gives `work` the promise's value or its error. One callback for both, so that none is left over.
pub(super) fn when_settled(promise: &Promise, work: Work) {
    let callback = once(work);
    promise.then(&callback, &callback);
}

/// The field that an `input` or `change` event came from.
pub(super) fn field(event: &Event) -> HtmlInputElement {
    leptos::prelude::event_target(event)
}

/// What that field holds, cut just past the largest limit, so that the wasm can refuse a huge paste
/// without making room for it.
pub(super) fn typed_text(event: &Event) -> String {
    let value = js_sys::Reflect::get(&field(event), &"value".into()).unwrap_or_default();
    value.unchecked_into::<js_sys::JsString>().slice(0, MAX_KEY_BYTES as u32 + 1).into()
}

/// The nearest element at or above an event's target that matches `selector`.
pub(super) fn target_within(event: &Event, selector: &str) -> Option<Element> {
    field(event).closest(selector).ok()?
}

/// The number in the `data-index` at or above an event's target.
pub(super) fn target_index(event: &Event) -> Option<usize> {
    target_within(event, "[data-index]")?.get_attribute("data-index")?.parse().ok()
}

/// Copies `text`, and marks the clicked button for a moment. Failing that, offers it to be selected.
pub(super) fn copy(click: &Event, text: String) {
    let button = field(click);
    let written = write_clipboard(&text);
    let report = move |outcome: JsValue| {
        if !outcome.is_undefined() {
            let advice = "This page may not use the clipboard. Copy from here:";
            return drop(window().prompt_with_message_and_default(advice, &text));
        }
        let _ = button.set_attribute("aria-label", "Copied");
        after(1500, Box::new(move |_| drop(button.remove_attribute("aria-label"))));
    };
    match written {
        Ok(promise) => when_settled(&promise, Box::new(report)),
        Err(error) => report(error),
    }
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
