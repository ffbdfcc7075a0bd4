//! What the components need of the browser: typed text, sight, the clipboard and downloads.

use crate::jose::MAX_KEY_BYTES;
use js_sys::{Array, JsString, Promise, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Element, Event, IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit,
};

#[wasm_bindgen]
extern "C" {
    /// Throws on pages without a clipboard, such as those on plain http.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_clipboard(text: &str) -> Result<Promise, JsValue>;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &JsValue, milliseconds: u32);
}

/// The most text that is taken from a field: just past the largest limit.
pub(super) const MOST_TYPED: usize = MAX_KEY_BYTES + 1;

/// What the event's field holds, cut so that a huge paste is refused without making room for it.
pub(super) fn typed_text(event: &Event) -> String {
    let value = Reflect::get(&event_target::<Element>(event), &"value".into()).unwrap_or_default();
    value.unchecked_into::<JsString>().slice(0, MOST_TYPED as u32).into()
}

/// Whether the `details` element that sent this `toggle` is now open.
pub(super) fn is_open(event: &Event) -> bool {
    event_target::<Element>(event).has_attribute("open")
}

/// Lets the page breathe for at least `milliseconds`.
pub(super) async fn pause(milliseconds: u32) {
    let _ =
        JsFuture::from(Promise::new(&mut |resolve, _| set_timeout(&resolve, milliseconds))).await;
}

/// Whether `target` is within `margin` of the viewport, such as `600px`. It starts as false.
pub(super) fn use_nearness(
    target: NodeRef<leptos::html::Div>,
    margin: &'static str,
) -> ReadSignal<bool> {
    let (is_near, set_is_near) = signal(false);
    Effect::new(move |_| Watch::start(&target.get()?.into(), margin, set_is_near));
    is_near
}

/// An observer that disconnects when it is dropped.
struct Watch {
    observer: IntersectionObserver,
    _callback: Closure<dyn Fn(Array)>,
}

impl Watch {
    fn start(element: &Element, margin: &str, is_near: WriteSignal<bool>) -> Option<Self> {
        let callback = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            is_near.try_set(
                entries.pop().unchecked_into::<IntersectionObserverEntry>().is_intersecting(),
            );
        });
        let options = IntersectionObserverInit::new();
        options.set_root_margin(margin);
        let observer =
            IntersectionObserver::new_with_options(callback.as_ref().unchecked_ref(), &options)
                .ok()?;
        observer.observe(element);
        Some(Self { observer, _callback: callback })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // Records already queued would still be delivered, to a callback that is gone.
        self.observer.take_records();
        self.observer.disconnect();
    }
}

/// Copies `text`, or else offers it to be selected. Returns whether it was copied.
pub(super) fn copy(text: String) -> impl Future<Output = bool> {
    // The browser allows this only while the click is being handled.
    let written = write_clipboard(&text);
    async move {
        if let Ok(promise) = written
            && JsFuture::from(promise).await.is_ok()
        {
            return true;
        }
        let advice = "This page may not use the clipboard. Copy from here:";
        let _ = window().prompt_with_message_and_default(advice, &text);
        false
    }
}

/// Saves `text` as a file, without any request.
pub(super) fn download(name: &str, text: &str) -> Result<(), String> {
    let save = || {
        let blob = web_sys::Blob::new_with_str_sequence(&Array::of1(&text.into()))?;
        let url = web_sys::Url::create_object_url_with_blob(&blob)?;
        let link = document().create_element("a")?;
        link.set_attribute("href", &url)?;
        link.set_attribute("download", name)?;
        link.unchecked_into::<web_sys::HtmlElement>().click();
        web_sys::Url::revoke_object_url(&url)
    };
    save().map_err(|_| "The browser refused the download.".into())
}
