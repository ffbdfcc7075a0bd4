//! A field that can also be filled from files, dropped on it or chosen.

use crate::ui::form::TextArea;
use crate::ui::widgets::Problem;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, DragEvent, Event, FileList, HtmlInputElement};

#[component]
pub(super) fn FileField(
    text: Signal<String>,
    on_type: Callback<String>,
    name: &'static str,
    label: &'static str,
    hint: &'static str,
    /// The words of the link that chooses files.
    picker: &'static str,
    /// Files past this many bytes in all are not read.
    limit: usize,
) -> impl IntoView {
    // Why files were not read. It is said until the field's text changes.
    let (problem, text) = (RwSignal::new(String::new()), Memo::new(move |_| text.get()));
    Effect::watch(move || text.track(), move |_, _, _| problem.set(String::new()), false);
    let refuse = move |why: String| _ = problem.try_set(why);
    let load = move |event: &Event, files: Option<FileList>| {
        let Some(files) = files.filter(|files| files.length() > 0) else { return };
        event.prevent_default();
        let Some(all) = joined(&files).filter(|all| all.size() <= limit as f64) else {
            return refuse(format!(
                "That is larger than the limit of {} KiB, and was not read.",
                limit / 1024
            ));
        };
        spawn_local(async move {
            match JsFuture::from(all.text()).await.ok().and_then(|text| text.as_string()) {
                // The page may have gone in the meantime.
                Some(text) => _ = on_type.try_run(text),
                None => refuse("The file could not be read.".into()),
            }
        });
    };
    let chosen = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        load(&event, input.files());
        // So that choosing the same file again counts as a change.
        input.set_value("");
    };
    let dropped =
        move |event: DragEvent| load(&event, event.data_transfer().and_then(|data| data.files()));
    view! {
        <div class="files" on:dragover=|event| event.prevent_default() on:drop=dropped>
            <TextArea name label hint text on_type />
            <label class="picker">
                <span>{picker}</span>
                <input class="unseen" type="file" multiple on:change=chosen />
            </label>
            <Problem text=problem />
        </div>
    }
}

/// The files one after another, with a line break between them. Nothing is read yet.
fn joined(files: &FileList) -> Option<Blob> {
    let parts = js_sys::Array::new();
    for index in 0..files.length() {
        if index > 0 {
            parts.push(&"\n".into());
        }
        parts.push(files.get(index)?.as_ref());
    }
    Blob::new_with_blob_sequence(&parts).ok()
}
