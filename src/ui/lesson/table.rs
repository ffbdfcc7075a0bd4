//! Computed data: a row for each request, which opens into its evidence.

use super::{Lab, results};
use crate::lessons::Row;
use crate::ui::blocks::blocks;
use crate::ui::browser::{field, target_index};
use crate::ui::element::{Node, el, nothing};
use crate::ui::state::State;
use crate::ui::widgets::{group, paragraph, section, span};

pub(super) fn table(lab: Lab) -> Node {
    let open = State::new(Vec::new());
    let rows = lab.draw(move |session| {
        let open = open.get();
        let line = |(index, (row, changed)): (usize, (&Row, bool))| {
            let detail =
                if open.contains(&index) { blocks(session.detail(index)) } else { nothing() };
            self::row(row, index, changed, detail)
        };
        group("rows", session.rows().into_iter().enumerate().map(line).collect())
    });
    let toggle = move |event: &web_sys::Event| {
        let Some(index) = target_index(event) else { return };
        let mut indices = open.peek().to_vec();
        indices.retain(|other| *other != index);
        indices.extend(field(event).has_attribute("open").then_some(index));
        open.set(indices);
    };
    let noun = lab.peek(|session| session.outline().noun);
    let hint = format!(
        "The whole run, whatever the inspection time. Open a row to see the {noun} and every check."
    );
    let rows = el("div", "").on("toggle", toggle).holding(vec![rows]);
    section("part", "Computed data", vec![paragraph("hint", &hint), rows])
}

fn row(row: &Row, index: usize, changed: bool, detail: Node) -> Node {
    let truth = if row.legitimate { " legitimate " } else { " not legitimate " };
    let merit = if row.correct() { " correct " } else { " incorrect " };
    let code = [row.reason, row.badge].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let cells = vec![
        span("id", &row.id),
        group("what", vec![span("label", &row.label), span("aside", truth)]),
        group("decision", vec![results::mark(row), span("aside", merit)]),
        group("why", vec![span("reason", &code), span("", &row.message)]),
    ];
    el("details", &results::classes("row", row, changed))
        .attr("data-row", &row.id)
        .attr("data-index", &index.to_string())
        .attr("data-verdict", row.verdict())
        .holding(vec![el("summary", "").holding(cells), detail])
}
