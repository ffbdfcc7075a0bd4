//! A run in brief: verdict marks, the final metrics, the goals, and the strip that stays in sight.

use super::Lab;
use crate::lessons::{Row, Run};
use crate::ui::element::{Node, nothing};
use crate::ui::widgets::{group, paragraph, section, span};

/// `base`, and the classes for in or out, right or wrong, and just changed.
pub(super) fn classes(base: &str, row: &Row, changed: bool) -> String {
    let side = if row.accepted() { " in" } else { " out" };
    let merit = if row.correct() { " right" } else { " wrong" };
    [base, side, merit, if changed { " changed" } else { "" }].concat()
}

/// The verdict in words. The style sheet adds a shape, so that colour is never the only sign.
pub(super) fn mark(row: &Row) -> Node {
    span("mark", row.verdict())
}

fn boundary(run: &Run) -> Node {
    let metrics = run.metrics();
    let class = match (metrics.wrongly_accepted, metrics.wrongly_rejected) {
        (0, 0) => "boundary holds",
        (0, _) => "boundary tight",
        _ => "boundary broken",
    };
    paragraph(class, &run.summary())
}

pub(super) fn metrics(lab: Lab) -> Node {
    lab.draw(|session| {
        let metrics = session.run.metrics();
        let figure = |(count, name, alarm): (usize, &str, &'static str)| {
            let class = if count > 0 { alarm } else { "figure" };
            group(class, vec![span("count", &count.to_string()), span("", &format!(" {name}"))])
        };
        let figures = [
            (metrics.accepted, "accepted", "figure"),
            (metrics.rejected, "rejected", "figure"),
            (metrics.wrongly_accepted, "wrongly accepted", "figure broken"),
            (metrics.wrongly_rejected, "wrongly rejected", "figure tight"),
        ];
        let figures = group("figures", figures.into_iter().map(figure).collect());
        section("metrics", "Final metrics", vec![figures, boundary(&session.run)])
    })
}

pub(super) fn goals(lab: Lab) -> Node {
    lab.draw(|session| {
        let mut goals = Vec::new();
        for (goal, &met) in session.outline().goals.iter().zip(&session.achieved) {
            let state = span("unseen", if met { "Done: " } else { "To do: " });
            goals.push(group(
                if met { "goal met" } else { "goal" },
                vec![state, span("", goal.text)],
            ));
        }
        section("card goals", "Goals", goals)
    })
}

/// The policy and its verdicts, small enough to stay beside the prose or under a phone's panel.
pub(super) fn glance(lab: Lab) -> Node {
    const MOST_CHIPS: usize = 16;
    lab.draw(|session| {
        let chip = |(row, &changed): (&Row, &bool)| {
            let parts = vec![span("id", &row.id), span("label", &row.label), mark(row)];
            group(&classes("chip", row, changed), parts)
        };
        let rows = &session.run.rows;
        let chips = match rows.len() <= MOST_CHIPS {
            true => group("chips", rows.iter().zip(&session.changed).map(chip).collect()),
            false => nothing(),
        };
        let policy = paragraph("query", &session.policy.to_query().replace('&', " "));
        group(
            "glance",
            vec![paragraph("caption", "Live result"), chips, boundary(&session.run), policy],
        )
    })
}
