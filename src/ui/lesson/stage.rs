//! The stage: a lane for each request and a gate for each check.
//!
//! The style sheet moves the requests, from `--now` and each lane's `--at` and `--stop`, so a frame
//! of the replay changes one property.

use super::Lab;
use super::brief::Brief;
use super::diagram::diagram;
use crate::lessons::replay::DURATION;
use crate::lessons::{Exchange, Gate, Row};
use crate::ui::blocks::spelled;
use crate::words::{decimal, listed};
use js_sys::{Function, Object, Reflect};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, MouseEvent};

/// More lanes than this scroll, so that the controls stay in sight.
const MOST_IN_VIEW: usize = 14;

#[component]
pub(super) fn Stage(lab: Lab) -> impl IntoView {
    let count = Memo::new(move |_| lab.session.read().row_count());
    let lanes = move || if count.get() > MOST_IN_VIEW { "lanes many" } else { "lanes" };
    view! {
        <section class="stage" style=("--now", move || decimal(lab.replay.read().now))>
            <h2>"Stage"</h2>
            <GateNames lab />
            <div class=lanes style=("--lanes", move || decimal(count.get() as f64))>
                <For each=move || 0..count.get() key=|index| *index let(index)>
                    <Lane lab index until=lab.latest_event />
                </For>
            </div>
        </section>
    }
}

/// The reader's own request on a stage of its own, already decided.
#[component]
pub(in crate::ui) fn GuestStage(lab: Lab) -> impl IntoView {
    let index = lab.session.read_untracked().run.rows.len();
    view! {
        <div class="stage" style=("--now", decimal(DURATION))>
            <GateNames lab />
            <Lane lab index until=Memo::new(|_| DURATION) />
        </div>
    }
}

#[component]
fn GateNames(lab: Lab) -> impl IntoView {
    move || {
        let gates = lab.gates.read();
        let open: Vec<&str> = gates.iter().filter(|gate| gate.open).map(|gate| gate.name).collect();
        let in_words = match open.len() {
            0 => "Every gate is closed.".into(),
            _ => format!("Gates left open: {}.", listed(&open, "and")),
        };
        let name = |gate: &Gate| view! { <span class=gate_class(gate)>{spelled(gate.name)}</span> };
        view! {
            <div class="gates">
                <div class="names">{gates.iter().map(name).collect_view()}</div>
                <p class="unseen">{in_words}</p>
            </div>
        }
    }
}

fn gate_class(gate: &Gate) -> &'static str {
    if gate.open { "gate open" } else { "gate" }
}

/// The request at `index`. It has arrived if it does so by the time `until`.
#[component]
fn Lane(lab: Lab, index: usize, until: Memo<f64>) -> impl IntoView {
    let select = move |click: MouseEvent| {
        lab.session.write().toggle_selection(index);
        let lane = click.current_target().map(JsCast::unchecked_into::<Element>);
        // By the next frame the diagram has been drawn.
        request_animation_frame(move || _ = lane.and_then(reveal_selection));
    };
    let brief = lab.brief(index);
    let text = move |of: fn(&Brief) -> String| {
        Signal::derive(move || brief.read().as_ref().map(of).unwrap_or_default())
    };
    let is_selected =
        Memo::new(move |_| brief.read().as_ref().is_some_and(|brief| brief.is_selected));
    let has_arrived =
        Memo::new(move |_| brief.read().as_ref().is_some_and(|brief| brief.at <= until.get()));
    let gates = move || {
        lab.gates.read().iter().map(|gate| view! { <span class=gate_class(gate) /> }).collect_view()
    };
    let badge = move || Some(view! { <span class="badge">{brief.read().as_ref()?.badge?}</span> });
    let selected = move || {
        let session = is_selected.get().then(|| lab.session.read())?;
        Some(selection(lab, index, session.row(index)?, &session.exchange(index)))
    };
    view! {
        <button
            type="button"
            class=text(|brief| format!("lane{}", brief.classes))
            data-arrived=has_arrived
            style=("--at", text(|brief| decimal(brief.at)))
            style=("--stop", text(|brief| decimal(brief.reach)))
            aria-expanded=Signal::derive(move || is_selected.get().to_string())
            on:click=select
        >
            <div class="who">
                <span class="id">{text(|brief| brief.id.clone()).get_untracked()}</span>
                <span class="label">{text(|brief| brief.label.clone())}</span>
            </div>
            <div class="track">
                {gates}
                <span class="trail" />
            </div>
            <span class="unseen">{text(stop_in_words)}</span>
            <div class="end">
                <span class="mark">{text(|brief| brief.verdict.into())}</span>
                {badge}
            </div>
        </button>
        {selected}
    }
}

fn stop_in_words(brief: &Brief) -> String {
    match brief.stop {
        Some(gate) => format!("stops at the {gate} gate:"),
        None => "passes every gate:".into(),
    }
}

/// What a selected lane shows: the reason, the diagram, and the way to the row's evidence.
fn selection(lab: Lab, index: usize, row: &Row, exchange: &Exchange) -> AnyView {
    let open_row = move |click: MouseEvent| {
        lab.session.write().set_open(index, true);
        let page = event_target::<Element>(&click).closest("[data-lesson]").ok()??;
        let row = page.query_selector(&format!("details[data-index='{index}']")).ok()??;
        row.scroll_into_view();
        row.first_element_child()?.unchecked_into::<web_sys::HtmlElement>().focus().ok()
    };
    view! {
        <div class="selection">
            <p><strong>{format!("{} {}. ", row.id, row.verdict())}</strong>{row.message.clone()}</p>
            {diagram(exchange, row)}
            <button type="button" on:click=move |click| _ = open_row(click)>"Open the full evidence"</button>
        </div>
    }
    .into_any()
}

/// Scrolls as little as brings the selection of `lane` into sight.
fn reveal_selection(lane: Element) -> Option<JsValue> {
    let selection = lane.next_element_sibling().filter(|next| next.class_name() == "selection")?;
    let options = Object::new();
    Reflect::set(&options, &"block".into(), &"nearest".into()).ok()?;
    let scroll = Reflect::get(&selection, &"scrollIntoView".into()).ok()?;
    scroll.unchecked_into::<Function>().call1(&selection, &options).ok()
}
