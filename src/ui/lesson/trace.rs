//! What has happened up to the inspection time: the event trace, and a lesson's own records.

use super::Lab;
use crate::evidence::decimal;
use crate::lessons::Event;
use crate::ui::blocks::blocks;
use crate::ui::widgets::{group, nothing, paragraph, section, span};
use leptos::prelude::*;

pub(super) fn trace(lab: Lab) -> AnyView {
    let events = lab.draw(move |session| {
        let until = lab.replay.latest_event.get();
        let line = |event: &Event| {
            let class = if event.at == until { "event latest" } else { "event" };
            group(
                class,
                vec![span("time", &format!("{} s ", decimal(event.at))), span("", &event.text)],
            )
        };
        let past: Vec<AnyView> =
            session.run.events.iter().filter(|event| event.at <= until).map(line).collect();
        match past.is_empty() {
            true => {
                paragraph("hint", "Nothing has arrived yet. Press Play, or step with Next event.")
            }
            false => group("", past),
        }
    });
    let log = view! { <div class="events" tabindex="0" role="group" aria-label="Events so far">{events}</div> };
    vec![section("card trace", "Event trace", vec![log.into_any()]), records(lab)].into_any()
}

fn records(lab: Lab) -> AnyView {
    let session = lab.session.read_untracked();
    if session.entry.lesson.records(&session.policy, 0.0).is_none() {
        return nothing();
    }
    drop(session);
    let open = RwSignal::new(false);
    let body = lab.draw(move |session| {
        let read = || session.entry.lesson.records(&session.policy, lab.replay.latest_event.get());
        open.get().then(read).flatten().map_or_else(nothing, blocks)
    });
    let toggle = move |event: web_sys::Event| {
        open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))
    };
    view! {
        <details class="card records" on:toggle=toggle>
            <summary>"The registry's facts and Ledger at the inspection time"</summary>
            {body}
        </details>
    }
    .into_any()
}
