//! What has happened up to the inspection time: the event trace, and a lesson's own records.

use super::Lab;
use crate::lessons::Event;
use crate::ui::blocks::Blocks;
use crate::ui::browser::is_open;
use crate::ui::widgets::{Scroller, Section};
use crate::words::decimal;
use leptos::prelude::*;

#[component]
pub(super) fn Trace(lab: Lab) -> impl IntoView {
    let events = move || {
        let (session, until) = (lab.session.read(), lab.latest_event.get());
        let past = || session.run.events.iter().filter(|event| event.at <= until);
        let line = |event: &Event| {
            view! {
                <div class=if event.at == until { "event latest" } else { "event" }>
                    <span class="time">{format!("{} s ", decimal(event.at))}</span>
                    <span>{event.text.clone()}</span>
                </div>
            }
        };
        let hint = "Nothing has arrived yet. Press Play, or step with Next event.";
        view! {
            <div>
                {past().next().is_none().then(|| view! { <p class="hint">{hint}</p> })}
                {past().map(line).collect_view()}
            </div>
        }
    };
    view! {
        <Section class="card trace" title="Event trace">
            <Scroller class="events" label="Events so far">{events}</Scroller>
        </Section>
    }
}

#[component]
pub(super) fn Records(lab: Lab) -> impl IntoView {
    let keeps_records = lab.session.read_untracked().records(0.0).is_some();
    let records = move || {
        let session = lab.session.read();
        let blocks = session.shows_records.then(|| session.records(lab.latest_event.get()))??;
        Some(
            view! { <Scroller class="books" label="Ledger and facts"><Blocks blocks /></Scroller> },
        )
    };
    keeps_records.then(|| view! {
        <details
            class="card records"
            open=lab.session.read_untracked().shows_records
            on:toggle=move |event| lab.session.update(|session| session.shows_records = is_open(&event))
        >
            <summary>"The registry's facts and Ledger at the inspection time"</summary>
            {records}
        </details>
    })
}
