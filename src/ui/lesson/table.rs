//! Computed data: a row for each request, which opens into its evidence.

use super::{Lab, results};
use crate::lessons::Row;
use crate::ui::blocks::blocks;
use crate::ui::widgets::{group, nothing, paragraph, section, span, target_index};
use leptos::{ev, html, prelude::*};

pub(super) fn table(lab: Lab) -> AnyView {
    let open = RwSignal::new(Vec::new());
    let rows = lab.draw(move |session| {
        let open = open.read();
        let line = |(index, (row, changed)): (usize, (&Row, bool))| {
            let detail =
                if open.contains(&index) { blocks(session.detail(index)) } else { nothing() };
            self::row(row, index, changed, detail)
        };
        group("rows", session.rows().into_iter().enumerate().map(line).collect())
    });
    let toggle = move |event: web_sys::Event| {
        let Some(index) = target_index(&event) else { return };
        let mut open = open.write();
        open.retain(|other| *other != index);
        open.extend(
            event_target::<web_sys::Element>(&event).has_attribute("open").then_some(index),
        );
    };
    let noun = lab.session.read_untracked().outline().noun;
    let hint = format!(
        "The whole run, whatever the inspection time. Open a row to see the {noun} and every check."
    );
    // `toggle` does not bubble, so one listener for all the rows has to capture it.
    let rows = html::div().on(ev::capture(ev::toggle), toggle).child(rows).into_any();
    section("part", "Computed data", vec![paragraph("hint", &hint), rows])
}

fn row(row: &Row, index: usize, changed: bool, detail: AnyView) -> AnyView {
    let truth = if row.legitimate { " legitimate " } else { " not legitimate " };
    let merit = if row.correct() { " correct " } else { " incorrect " };
    let code = [row.reason, row.badge].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let cells = vec![
        span("id", &row.id),
        group("what", vec![span("label", &row.label), span("aside", truth)]),
        group("decision", vec![results::mark(row), span("aside", merit)]),
        group("why", vec![span("reason", &code), span("", &row.message)]),
    ];
    view! {
        <details
            class=results::classes("row", row, changed)
            data-row=row.id.clone()
            data-index=index.to_string()
            data-verdict=row.verdict()
        >
            <summary>{cells}</summary>
            {detail}
        </details>
    }
    .into_any()
}
