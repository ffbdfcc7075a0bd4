//! The policy map: a row for each setting of the switches, with leeway from left to right.

use super::axis::placed;
use crate::lessons::tokens::{MAX_LEEWAY, MapRow, Stretch, Tokens};
use crate::lessons::{Setting, Settings};
use crate::ui::browser::{target_index, target_within};
use crate::ui::element::{Node, el};
use crate::ui::lesson::Lab;
use crate::ui::widgets::{group, paragraph, pressable, section, span};
use wasm_bindgen::JsCast;

const LEEWAYS: f64 = MAX_LEEWAY as f64 + 1.0;

pub(super) fn map(lab: Lab, tokens: &Tokens) -> Node {
    let rows = tokens.map();
    let right = rows.iter().flat_map(|row| &row.stretches).filter(|stretch| is_right(stretch));
    let right: u32 = right.map(|stretch| stretch.to - stretch.from + 1).sum();
    let hint = format!(
        "All 4,816 policies: sixteen settings of the switches, by every clock leeway. Click one to try it. \
         {right} of them decide every one of these tokens correctly. That does not make them safe: \
         any leeway admits a token that expired more recently."
    );
    let lines: Vec<Node> =
        rows.iter().enumerate().map(|(index, row)| line(lab, index, row)).collect();
    let pick = move |click: &web_sys::Event| {
        let Some(row) = target_index(click).and_then(|index| rows.get(index)) else { return };
        let current = lab.peek(|session| session.policy.seconds("leeway"));
        let query = with_leeway(row, clicked_leeway(click).unwrap_or(current)).to_query();
        lab.shell().follow(&query);
    };
    let scale = (0..=MAX_LEEWAY)
        .step_by(60)
        .map(|at| placed("", &format!("{at} s"), f64::from(at) / LEEWAYS));
    let key = vec![
        span("right", "✓ every decision right"),
        span("leaks", "1, 2, …: bad tokens accepted"),
        span("refuses", "a legitimate token rejected"),
    ];
    let parts = vec![
        paragraph("hint", &hint),
        group("map-key", key),
        el("div", "map").on("click", pick).holding(lines),
        group("scale", scale.collect()),
        lab.draw(|session| {
            let leeway = session.policy.seconds("leeway");
            paragraph(
                "hint",
                &format!("Marked: the current policy, at {leeway} s. {}", session.run.summary()),
            )
        }),
    ];
    section("part", "Policy map", parts)
}

fn is_right(stretch: &Stretch) -> bool {
    stretch.wrongly_accepted + stretch.wrongly_rejected == 0
}

fn with_leeway(row: &MapRow, leeway: u32) -> Settings {
    let mut settings = row.settings.clone();
    settings.set("leeway", Setting::Seconds(leeway));
    settings
}

/// None for a key press or a click on the row's name, which keep the current leeway.
fn clicked_leeway(click: &web_sys::Event) -> Option<u32> {
    let band = target_within(click, ".band")?.get_bounding_client_rect();
    let share = (f64::from(click.unchecked_ref::<web_sys::MouseEvent>().client_x()) - band.left())
        / band.width();
    Some(((share * LEEWAYS) as u32).min(MAX_LEEWAY))
}

fn line(lab: Lab, index: usize, row: &MapRow) -> Node {
    let switch = |key: &str, safe: &str| match row
        .settings
        .get(key)
        .map(Setting::text)
        .unwrap_or_default()
    {
        on if on == "true" => span("", "audience "),
        off if off == "false" => span("weak", "no audience "),
        value => span(if value == safe { "" } else { "weak" }, &format!("{value} ")),
    };
    let switches = [
        ("signature", "verify"),
        ("algorithms", "allow-list"),
        ("keys", "pinned"),
        ("audience", ""),
    ];
    let names = group("switches", switches.iter().map(|(key, safe)| switch(key, safe)).collect());
    let mut words = String::new();
    let mut band = Vec::new();
    for stretch in &row.stretches {
        let Stretch { from, to, wrongly_accepted, wrongly_rejected } = *stretch;
        words += &format!(
            "{from} to {to} s: {wrongly_accepted} wrongly accepted, {wrongly_rejected} wrongly rejected. "
        );
        let (class, text) = match (wrongly_accepted, wrongly_rejected) {
            (0, 0) => ("right", format!("✓ {from} to {to} s")),
            (0, _) => ("refuses", String::new()),
            (bad, 0) => ("leaks", bad.to_string()),
            (bad, _) => ("leaks refuses", bad.to_string()),
        };
        band.push(placed(class, &text, f64::from(to - from + 1) / LEEWAYS));
    }
    let row = row.clone();
    band.push(lab.draw(move |session| {
        let policy = &session.policy;
        let leeway = policy.seconds("leeway");
        match with_leeway(&row, leeway) == *policy {
            true => placed("here", "", (f64::from(leeway) + 0.5) / LEEWAYS),
            false => placed("", "", 0.0),
        }
    }));
    let band = el("div", "band").attr("aria-hidden", "true").holding(band);
    pressable("").attr("data-index", &index.to_string()).holding(vec![
        names,
        band,
        span("unseen", &words),
    ])
}
