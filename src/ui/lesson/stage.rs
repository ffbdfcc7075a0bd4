//! The stage: a lane for each request and a gate for each check.
//!
//! The style sheet moves the requests, from `--now` and each lane's `--at` and `--stop`, so a frame
//! of the replay changes one property.

use super::{Lab, results};
use crate::lessons::{Gate, Row};
use crate::ui::browser::{target_index, target_within};
use crate::ui::element::{Node, el, nothing};
use crate::ui::widgets::{group, paragraph, pressable, span};
use crate::words::{decimal, listed};
use leptos::prelude::RenderEffect;
use leptos::tachys::renderer::Rndr;
use std::{any::Any, sync::Arc};
use wasm_bindgen::JsCast;

/// More lanes than this scroll, so that the controls stay in sight.
const MOST_IN_VIEW: usize = 14;

pub(super) fn stage(lab: Lab) -> Node {
    let lanes = lab.draw(move |session| {
        let (gates, until) = (&session.run.gates, *lab.replay().latest_event.get());
        let mut lanes = Vec::new();
        for (index, (row, changed)) in session.rows().into_iter().enumerate() {
            lanes.push(lane(row, index, gates, changed, row.at <= until));
        }
        let class = if lanes.len() > MOST_IN_VIEW { "lanes many" } else { "lanes" };
        group("", vec![gate_names(gates), group(class, lanes)])
    });
    let now = lab.replay().now;
    let follow_clock = move |stage: &web_sys::Element| -> Box<dyn Any> {
        let style = Rndr::style(stage);
        Box::new(RenderEffect::new(move |_| {
            Rndr::set_css_property(&style, "--now", &decimal(*now.get()))
        }))
    };
    let stage = el("section", "stage").on("click", open_row).keeping(Arc::new(follow_clock));
    stage.holding(vec![el("h2", "").text("Stage"), lanes])
}

/// One request on a stage of its own, already decided.
pub(in crate::ui) fn single_lane(row: &Row, index: usize, gates: &[Gate]) -> Node {
    let parts = vec![gate_names(gates), lane(row, index, gates, false, true)];
    el("div", "stage").number("--now", row.at).on("click", open_row).holding(parts)
}

fn gate_names(gates: &[Gate]) -> Node {
    let open: Vec<&str> = gates.iter().filter(|gate| gate.open).map(|gate| gate.name).collect();
    let in_words = match open.len() {
        0 => "Every gate is closed.".into(),
        _ => format!("Gates left open: {}.", listed(&open, "and")),
    };
    let names = gates
        .iter()
        .map(|gate| span(gate_class(gate), if gate.name == "url" { "URL" } else { gate.name }))
        .collect();
    group("gates", vec![group("names", names), paragraph("unseen", &in_words)])
}

fn gate_class(gate: &Gate) -> &'static str {
    if gate.open { "gate open" } else { "gate" }
}

fn lane(row: &Row, index: usize, gates: &[Gate], changed: bool, arrived: bool) -> Node {
    let stop = row.stop(gates);
    let reach = stop.map_or(1.0, |gate| (gate as f64 + 0.5) / gates.len() as f64);
    let in_words = match stop.and_then(|gate| gates.get(gate)) {
        Some(gate) => format!("stops at the {} gate:", gate.name),
        None => "passes every gate:".into(),
    };
    let mut track: Vec<Node> = gates.iter().map(|gate| span(gate_class(gate), "")).collect();
    track.push(span("trail", ""));
    let badge = row.badge.map_or_else(nothing, |badge| span("badge", badge));
    pressable(&results::classes("lane", row, changed))
        .attr("data-index", &index.to_string())
        .maybe("data-arrived", arrived, "")
        .number("--at", row.at)
        .number("--stop", reach)
        .holding(vec![
            group("who", vec![span("id", &row.id), span("label", &row.label)]),
            group("track", track),
            span("unseen", &in_words),
            group("end", vec![results::mark(row), badge]),
        ])
}

/// Opens the clicked lane's row of Computed data, and moves there.
fn open_row(click: &web_sys::Event) {
    let find = || {
        let selector = format!("details[data-index='{}']", target_index(click)?);
        let row = target_within(click, "[data-lesson]")?.query_selector(&selector).ok()??;
        row.set_attribute("open", "").ok()?;
        row.scroll_into_view();
        row.first_element_child()?.unchecked_into::<web_sys::HtmlElement>().focus().ok()
    };
    find();
}
