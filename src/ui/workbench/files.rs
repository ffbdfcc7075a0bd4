//! Filling a field from files, dropped on it or chosen.

use crate::ui::browser::{field, when_settled};
use crate::ui::element::{Node, el, live, nothing};
use crate::ui::state::{State, blank};
use crate::ui::widgets::{problem, span};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, DragEvent, Event, FileList};

/// Wraps `entry` so that files replace its `text`. Files past `limit` bytes in all are not read.
pub(super) fn accepting_files(entry: Node, text: State<String>, what: &str, limit: usize) -> Node {
    let fault = blank();
    let load = move |event: &Event, files: Option<FileList>| {
        let Some(files) = files.filter(|files| files.length() > 0) else { return };
        event.prevent_default();
        match joined(&files).filter(|all| all.size() <= limit as f64) {
            Some(all) => read(&all, text, fault),
            None => fault.set(format!(
                "That is larger than the limit of {} KiB, and was not read.",
                limit / 1024
            )),
        }
    };
    let chosen = move |event: &Event| {
        load(event, field(event).files());
        // So that choosing the same file again counts as a change.
        field(event).set_value("");
    };
    let dropped = move |event: &Event| {
        load(
            event,
            event.unchecked_ref::<DragEvent>().data_transfer().and_then(|data| data.files()),
        );
    };
    let picker =
        el("input", "unseen").attr("type", "file").attr("multiple", "").on("change", chosen);
    let zone = el("div", "files").on("dragover", Event::prevent_default).on("drop", dropped);
    // Whatever changes the text, the complaint about a file is no longer about it.
    let forget = move || {
        text.get();
        fault.change_to(String::new());
        nothing()
    };
    zone.holding(vec![
        live(forget),
        entry,
        el("label", "picker").holding(vec![span("", what), picker.holding(Vec::new())]),
        live(move || problem(&fault.get())),
    ])
}

/// The files one after another, with a line break between them. Nothing is read yet.
fn joined(files: &FileList) -> Option<Blob> {
    let parts = Array::new();
    for index in 0..files.length() {
        if index > 0 {
            parts.push(&"\n".into());
        }
        parts.push(files.get(index)?.as_ref());
    }
    Blob::new_with_blob_sequence(&parts).ok()
}

fn read(file: &Blob, text: State<String>, fault: State<String>) {
    let done = move |outcome: JsValue| match outcome.as_string() {
        Some(read) => text.set(read),
        None => fault.set("The file could not be read.".into()),
    };
    when_settled(file.text().unchecked_ref(), Box::new(done));
}
