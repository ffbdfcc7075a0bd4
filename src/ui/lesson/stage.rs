//! The stage: a lane for each request and a gate for each check.
//!
//! The style sheet moves the requests, from `--now` and each lane's `--at` and `--stop`, so a frame
//! of the replay changes one property.

use super::{Lab, results};
use crate::evidence::{decimal, listed};
use crate::lessons::{Gate, Row};
use crate::ui::widgets::{group, nothing, paragraph, span, target_index};
use leptos::prelude::*;

/// More lanes than this scroll, so that the controls stay in sight.
const MOST_IN_VIEW: usize = 14;

pub(super) fn stage(lab: Lab) -> AnyView {
    let lanes = lab.draw(move |session| {
        let (gates, until) = (&session.run.gates, lab.replay.latest_event.get());
        let rows = session.rows();
        let lane = |(index, (row, changed)): (usize, &(&Row, bool))| {
            lane(row, index, gates, *changed, row.at <= until)
        };
        let class = if rows.len() > MOST_IN_VIEW { "lanes many" } else { "lanes" };
        group(
            "",
            vec![gate_names(gates), group(class, rows.iter().enumerate().map(lane).collect())],
        )
    });
    view! {
        <section class="stage" style=("--now", move || decimal(lab.replay.now.get())) on:click=open_row>
            <h2>"Stage"</h2>
            {lanes}
        </section>
    }
    .into_any()
}

/// One request on a stage of its own, already decided.
pub(in crate::ui) fn single_lane(row: &Row, index: usize, gates: &[Gate]) -> AnyView {
    let parts = vec![gate_names(gates), lane(row, index, gates, false, true)];
    view! { <div class="stage single" on:click=open_row>{parts}</div> }.into_any()
}

fn gate_names(gates: &[Gate]) -> AnyView {
    let open: Vec<&str> = gates.iter().filter(|gate| gate.open).map(|gate| gate.name).collect();
    let in_words = match open.len() {
        0 => "Every gate is closed.".into(),
        _ => format!("Gates left open: {}.", listed(&open, "and")),
    };
    let names = gates.iter().map(|gate| span(gate_class(gate), gate.name)).collect();
    group("gates", vec![group("names", names), paragraph("unseen", &in_words)])
}

fn gate_class(gate: &Gate) -> &'static str {
    if gate.open { "gate open" } else { "gate" }
}

fn lane(row: &Row, index: usize, gates: &[Gate], changed: bool, arrived: bool) -> AnyView {
    let stop = row.stop(gates);
    let reach = stop.map_or(1.0, |gate| (gate as f64 + 0.5) / gates.len() as f64);
    let in_words = match stop.and_then(|gate| gates.get(gate)) {
        Some(gate) => format!("stops at the {} gate:", gate.name),
        None => "passes every gate:".into(),
    };
    let mut track: Vec<AnyView> = gates.iter().map(|gate| span(gate_class(gate), "")).collect();
    track.push(span("trail", ""));
    let parts = vec![
        group("who", vec![span("id", &row.id), span("label", &row.label)]),
        group("track", track),
        span("unseen", &in_words),
        group(
            "end",
            vec![results::mark(row), row.badge.map_or_else(nothing, |badge| span("badge", badge))],
        ),
    ];
    view! {
        <button
            type="button"
            class=results::classes("lane", row, changed)
            data-index=index.to_string()
            data-arrived=arrived
            style=("--at", decimal(row.at))
            style=("--stop", decimal(reach))
        >
            {parts}
        </button>
    }
    .into_any()
}

/// Opens the clicked lane's row of Computed data, and moves there.
fn open_row(click: web_sys::MouseEvent) {
    use wasm_bindgen::JsCast;
    let find = || {
        let lesson = crate::ui::widgets::target_within(&click, "[data-lesson]")?;
        let row = lesson
            .query_selector(&format!("details[data-index='{}']", target_index(&click)?))
            .ok()??;
        row.set_attribute("open", "").ok()?;
        row.scroll_into_view();
        row.first_element_child()?.unchecked_into::<web_sys::HtmlElement>().focus().ok()
    };
    find();
}
