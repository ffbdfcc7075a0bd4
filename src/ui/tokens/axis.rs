//! The time axis beside the leeway control: the tolerated window, and the tokens that need it.

use crate::ui::element::{Node, el};
use crate::ui::widgets::span;

use crate::lessons::tokens::{MAX_LEEWAY, Tokens};
use crate::receiver::time;
use crate::ui::lesson::Lab;

/// More labels than this would run into each other.
const MOST_MARKS: usize = 6;

pub(in crate::ui) fn time_axis(lab: Lab, tokens: &Tokens) -> Node {
    let mut marks: Vec<(String, f64)> = Vec::new();
    for mark in tokens.out_of_time() {
        let is_clear = marks.iter().all(|placed| (place(placed.1) - place(mark.1)).abs() > 0.12);
        if is_clear && marks.len() < MOST_MARKS {
            marks.push(mark);
        }
    }
    let class = if marks.is_empty() { "axis unmarked" } else { "axis" };
    lab.draw(move |session| {
        let leeway = session.policy.seconds("leeway");
        let mut words = format!("The receiver tolerates {leeway} s either side of now.");
        let mut parts = vec![placed("window", "", f64::from(leeway) / f64::from(MAX_LEEWAY))];
        for (id, offset) in &marks {
            let verb = if *offset > 0.0 { "starts" } else { "expired" };
            words += &format!(" {id} {verb} {}.", time::distance(*offset, 0.0));
            let sign = if *offset > 0.0 { "+" } else { "−" };
            parts.push(placed(
                "pin",
                &format!("{id}\n{sign}{}", time::span(offset.abs())),
                place(*offset),
            ));
        }
        parts.extend([
            span("past", "expired"),
            span("zero", "now"),
            span("future", "not yet valid"),
        ]);
        el("div", class).attr("role", "img").attr("aria-label", &words).holding(parts)
    })
}

/// From 0 at the left end to 1 at the right.
fn place(offset: f64) -> f64 {
    (0.5 + offset / f64::from(2 * MAX_LEEWAY)).clamp(0.05, 0.95)
}

/// A box that the style sheet places or sizes by `--x`.
pub(super) fn placed(class: &'static str, text: &str, x: f64) -> Node {
    el("span", class).number("--x", x).text(text)
}
