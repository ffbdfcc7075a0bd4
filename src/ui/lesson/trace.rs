//! What has happened up to the inspection time: the event trace, and a lesson's own records.

use super::Lab;
use crate::lessons::Event;
use crate::ui::blocks::blocks;
use crate::ui::browser::field;
use crate::ui::element::{Node, el, nothing};
use crate::ui::state::State;
use crate::ui::widgets::{group, paragraph, scroller, section, span};
use crate::words::decimal;

pub(super) fn trace(lab: Lab) -> Node {
    let events = lab.draw(move |session| {
        let until = *lab.replay().latest_event.get();
        let line = |event: &Event| {
            let class = if event.at == until { "event latest" } else { "event" };
            group(
                class,
                vec![span("time", &format!("{} s ", decimal(event.at))), span("", &event.text)],
            )
        };
        let past: Vec<Node> =
            session.run.events.iter().filter(|event| event.at <= until).map(line).collect();
        match past.is_empty() {
            true => {
                paragraph("hint", "Nothing has arrived yet. Press Play, or step with Next event.")
            }
            false => group("", past),
        }
    });
    section("card trace", "Event trace", vec![scroller("events", "Events so far", events)])
}

pub(super) fn records(lab: Lab) -> Node {
    if lab.peek(|session| session.entry.lesson.records(&session.policy, 0.0).is_none()) {
        return nothing();
    }
    let open = State::new(false);
    let body = lab.draw(move |session| {
        let read =
            || session.entry.lesson.records(&session.policy, *lab.replay().latest_event.get());
        open.get().then(read).flatten().map_or_else(nothing, blocks)
    });
    let details = el("details", "card records")
        .on("toggle", move |event| open.set(field(event).has_attribute("open")));
    details.holding(vec![
        el("summary", "").text("The registry's facts and Ledger at the inspection time"),
        body,
    ])
}
