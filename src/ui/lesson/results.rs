//! A run in brief: the final metrics, the goals, and the strip that stays in sight.

use super::Lab;
use super::brief::Brief;
use crate::lessons::{Goal, Metrics as Counts};
use crate::ui::widgets::Section;
use leptos::prelude::*;

#[component]
fn Boundary(lab: Lab) -> impl IntoView {
    let class = Signal::derive(move || {
        let metrics = lab.session.read().run.metrics();
        String::from(match (metrics.wrongly_accepted, metrics.wrongly_rejected) {
            (0, 0) => "boundary holds",
            (0, _) => "boundary tight",
            _ => "boundary broken",
        })
    });
    view! { <p class=class>{Signal::derive(move || lab.session.read().run.summary())}</p> }
}

#[component]
pub(super) fn Metrics(lab: Lab) -> impl IntoView {
    let figure = |(name, alarm, count): (&'static str, &'static str, fn(&Counts) -> usize)| {
        let count = move || count(&lab.session.read().run.metrics());
        view! {
            <div class=Signal::derive(move || String::from(if count() == 0 { "figure" } else { alarm }))>
                <span class="count">{Signal::derive(move || count().to_string())}</span>
                <span>{name}</span>
            </div>
        }
    };
    let figures = [
        figure((" accepted", "figure", |counts| counts.accepted)),
        figure((" rejected", "figure", |counts| counts.rejected)),
        figure((" wrongly accepted", "figure broken", |counts| counts.wrongly_accepted)),
        figure((" wrongly rejected", "figure tight", |counts| counts.wrongly_rejected)),
    ];
    view! {
        <Section class="metrics" title="Final metrics">
            <div class="figures">{Vec::from(figures)}</div>
            <Boundary lab />
        </Section>
    }
}

#[component]
pub(super) fn Goals(lab: Lab) -> impl IntoView {
    let goal = |(index, goal): (usize, &Goal)| {
        let either = move |met: &'static str, unmet| {
            Signal::derive(move || {
                String::from(if lab.session.read().achieved[index] { met } else { unmet })
            })
        };
        view! {
            <div class=either("goal met", "goal")>
                <span class="unseen">{either("Done: ", "To do: ")}</span>
                <span>{goal.text}</span>
            </div>
        }
    };
    let goals =
        lab.session.read_untracked().outline().goals.iter().enumerate().map(goal).collect_view();
    view! { <Section class="card goals" title="Goals">{goals}</Section> }
}

/// The policy and its verdicts, small enough to stay beside the prose or under a phone's panel.
#[component]
pub(super) fn Glance(lab: Lab) -> impl IntoView {
    const MOST_CHIPS: usize = 16;
    let count =
        Some(lab.session.read_untracked().run.rows.len()).filter(|count| *count <= MOST_CHIPS);
    let query = Signal::derive(move || lab.session.read().policy.to_query().replace('&', " "));
    view! {
        <div class="glance">
            <p class="caption">"Live result"</p>
            <div class="chips">{(0..count.unwrap_or(0)).map(|index| view! { <Chip lab index /> }).collect_view()}</div>
            <Boundary lab />
            <p class="query">{query}</p>
        </div>
    }
}

#[component]
fn Chip(lab: Lab, index: usize) -> impl IntoView {
    let brief = lab.brief(index);
    move || {
        let Brief { id, label, classes, verdict, status, .. } = brief.get()?;
        Some(view! {
            <div class=format!("chip{classes}")>
                <span class="id">{id}</span>
                <span class="label">{label}</span>
                <span class="mark">{verdict}</span>
                {status.map(|status| view! { <span class="http">{status.to_string()}</span> })}
            </div>
        })
    }
}
