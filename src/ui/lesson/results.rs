//! A run in brief: the final metrics, the goals, and the strip that stays in sight.

use super::Lab;
use crate::lessons::{Row, Run};
use crate::ui::widgets::Section;
use leptos::prelude::*;

/// `base`, and the classes for in or out, right or wrong, and just changed. The style sheet gives
/// each a shape, so that colour is never the only sign.
pub(super) fn classes(base: &str, row: &Row, has_changed: bool) -> String {
    let side = if row.accepted() { " in" } else { " out" };
    let merit = if row.correct() { " right" } else { " wrong" };
    [base, side, merit, if has_changed { " changed" } else { "" }].concat()
}

fn boundary(run: &Run) -> impl IntoView + use<> {
    let metrics = run.metrics();
    let class = match (metrics.wrongly_accepted, metrics.wrongly_rejected) {
        (0, 0) => "boundary holds",
        (0, _) => "boundary tight",
        _ => "boundary broken",
    };
    view! { <p class=class>{run.summary()}</p> }
}

#[component]
pub(super) fn Metrics(lab: Lab) -> impl IntoView {
    let figure = |(count, name, alarm): (usize, &'static str, &'static str)| {
        view! {
            <div class=if count == 0 { "figure" } else { alarm }>
                <span class="count">{count.to_string()}</span>
                <span>{name}</span>
            </div>
        }
    };
    let figures = move || {
        let session = lab.session.read();
        let metrics = session.run.metrics();
        let figures = [
            (metrics.accepted, " accepted", "figure"),
            (metrics.rejected, " rejected", "figure"),
            (metrics.wrongly_accepted, " wrongly accepted", "figure broken"),
            (metrics.wrongly_rejected, " wrongly rejected", "figure tight"),
        ];
        view! {
            <div class="figures">{figures.into_iter().map(figure).collect_view()}</div>
            {boundary(&session.run)}
        }
    };
    view! { <Section class="metrics" title="Final metrics">{figures}</Section> }
}

#[component]
pub(super) fn Goals(lab: Lab) -> impl IntoView {
    let goals = move || {
        let session = lab.session.read();
        let goals = session.outline().goals.iter().zip(&session.achieved);
        goals
            .map(|(goal, &is_met)| {
                view! {
                    <div class=if is_met { "goal met" } else { "goal" }>
                        <span class="unseen">{if is_met { "Done: " } else { "To do: " }}</span>
                        <span>{goal.text}</span>
                    </div>
                }
            })
            .collect_view()
    };
    view! { <Section class="card goals" title="Goals">{goals}</Section> }
}

/// What the caller was answered, in a lesson whose rows say so.
fn http_status(row: &Row) -> Option<String> {
    row.extra.iter().find(|(name, _)| *name == "status").map(|(_, status)| status.to_string())
}

/// The policy and its verdicts, small enough to stay beside the prose or under a phone's panel.
#[component]
pub(super) fn Glance(lab: Lab) -> impl IntoView {
    const MOST_CHIPS: usize = 16;
    move || {
        let session = lab.session.read();
        let chip = |(index, row): (usize, &Row)| {
            view! {
                <div class=classes("chip", row, session.has_changed(index))>
                    <span class="id">{row.id.clone()}</span>
                    <span class="label">{row.label.clone()}</span>
                    <span class="mark">{row.verdict()}</span>
                    {http_status(row).map(|status| view! { <span class="http">{status}</span> })}
                </div>
            }
        };
        let rows = &session.run.rows;
        let shown = if rows.len() <= MOST_CHIPS { &rows[..] } else { &[] };
        view! {
            <div class="glance">
                <p class="caption">"Live result"</p>
                <div class="chips">{shown.iter().enumerate().map(chip).collect_view()}</div>
                {boundary(&session.run)}
                <p class="query">{session.policy.to_query().replace('&', " ")}</p>
            </div>
        }
    }
}
