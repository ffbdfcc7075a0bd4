//! Filling a field from files, dropped on it or chosen.

use crate::ui::widgets::{group, live, problem};
use leptos::prelude::*;
use web_sys::{DragEvent, FileList, HtmlInputElement};

/// Wraps `field` so that files replace its `text`. Files past `limit` bytes in all are not read.
pub(super) fn accepting_files(
    field: AnyView,
    text: RwSignal<String>,
    what: &'static str,
    limit: usize,
) -> AnyView {
    let fault = RwSignal::new(String::new());
    let load = move |files: FileList| {
        let files: Vec<web_sys::File> =
            (0..files.length()).filter_map(|index| files.get(index)).collect();
        if files.iter().map(|file| file.size()).sum::<f64>() > limit as f64 {
            return fault.set(format!(
                "That is larger than the limit of {} KiB, and was not read.",
                limit / 1024
            ));
        }
        leptos::task::spawn_local(async move {
            let mut texts = Vec::new();
            for file in files {
                let Some(read) = file.text().await.ok().and_then(|read| read.as_string()) else {
                    fault.try_set("The file could not be read.".into());
                    return;
                };
                texts.push(read);
            }
            fault.try_set(String::new());
            text.try_set(texts.join("\n"));
        });
    };
    let dropped = move |event: DragEvent| {
        if let Some(files) =
            event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0)
        {
            event.prevent_default();
            load(files);
        }
    };
    let chosen = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        if let Some(files) = input.files().filter(|files| files.length() > 0) {
            load(files);
        }
        // So that choosing the same file again counts as a change.
        input.set_value("");
    };
    let zone = view! {
        <div class="files" on:dragover=|event| event.prevent_default() on:drop=dropped on:input=move |_| fault.set(String::new())>
            {field}
            <label class="open">{what} <input type="file" class="unseen" multiple on:change=chosen /></label>
        </div>
    };
    group("", vec![zone.into_any(), live(move || problem(&fault.read()))])
}
