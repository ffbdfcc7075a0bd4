//! The time axis beside the leeway control: the tolerated window, and the tokens that need it.

use crate::lessons::tokens::{MAX_LEEWAY, Tokens};
use crate::receiver::time;
use crate::ui::lesson::Lab;
use crate::words::decimal;
use leptos::prelude::*;
use std::sync::Arc;

/// More labels than this would run into each other.
const MOST_MARKS: usize = 6;

#[component]
pub(super) fn TimeAxis(lab: Lab, tokens: Arc<Tokens>) -> impl IntoView {
    let mut marks: Vec<(String, f64)> = Vec::new();
    for mark in tokens.out_of_time() {
        let is_clear = marks.iter().all(|earlier| (place(earlier.1) - place(mark.1)).abs() > 0.12);
        if is_clear && marks.len() < MOST_MARKS {
            marks.push(mark);
        }
    }
    let in_words = |(id, offset): &(String, f64)| {
        let verb = if *offset > 0.0 { "starts" } else { "expired" };
        format!(" {id} {verb} {}.", time::distance(*offset, 0.0))
    };
    let pin = |(id, offset): &(String, f64)| {
        let sign = if *offset > 0.0 { "+" } else { "−" };
        placed("pin", format!("{id}\n{sign}{}", time::span(offset.abs())), place(*offset))
    };
    let words: String = marks.iter().map(in_words).collect();
    let leeway = Memo::new(move |_| tokens.scenario().policy(&lab.session.read().policy).leeway);
    view! {
        <div
            class=if marks.is_empty() { "axis unmarked" } else { "axis" }
            role="img"
            aria-label=move || format!("The receiver tolerates {} s either side of now.{words}", leeway.get())
        >
            {move || placed("window", String::new(), f64::from(leeway.get()) / f64::from(MAX_LEEWAY))}
            {marks.iter().map(pin).collect_view()}
            <span class="past">"expired"</span>
            <span class="zero">"now"</span>
            <span class="future">"not yet valid"</span>
        </div>
    }
}

/// From 0 at the left end to 1 at the right.
fn place(offset: f64) -> f64 {
    (0.5 + offset / f64::from(2 * MAX_LEEWAY)).clamp(0.05, 0.95)
}

/// A box that the style sheet places or sizes by `--x`.
pub(super) fn placed(class: &'static str, text: String, x: f64) -> impl IntoView {
    view! { <span class=class style=("--x", decimal(x))>{text}</span> }
}
