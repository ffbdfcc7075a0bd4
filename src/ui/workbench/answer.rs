//! What stands beside a form: the verdict with its evidence, or why there is none.

use crate::ui::blocks::LiveBlocks;
use crate::ui::widgets::Problem;
use crate::workbench::{Answer, Tone, Verdict};
use leptos::prelude::*;

#[component]
pub(super) fn Answers(
    answer: Memo<Answer>,
    /// What to say while there is nothing to check.
    invitation: &'static str,
    /// Goes above the verdict.
    #[prop(optional, into)]
    above: ViewFn,
    /// Goes between the verdict and its evidence.
    #[prop(optional, into)]
    below: ViewFn,
    /// Follows the evidence.
    #[prop(optional, into)]
    after: ViewFn,
) -> impl IntoView {
    let problem = Signal::derive(move || match &*answer.read() {
        Answer::Waiting(problem) | Answer::Mistake(problem) => problem.clone(),
        Answer::Checked(_) => String::new(),
    });
    let remarks = move || {
        let remarks = answer.read().verdict()?.remarks.clone();
        Some(
            remarks
                .into_iter()
                .map(|remark| view! { <p class="notice">{remark}</p> })
                .collect_view(),
        )
    };
    let blocks = Signal::derive(move || {
        answer.read().verdict().map(|verdict| verdict.blocks.clone()).unwrap_or_default()
    });
    let is_waiting = move || matches!(*answer.read(), Answer::Waiting(_));
    view! {
        <div class=move || if is_waiting() { "invitation" } else { "answers" }>
            {move || is_waiting().then(|| view! { <p class="empty">{invitation}</p> })}
            <Problem text=problem />
            <Show when=move || answer.read().verdict().is_some()>
                {above.run()}
                {move || answer.read().verdict().map(banner)}
                {below.run()}
                <div>{remarks}</div>
                <LiveBlocks blocks />
                {after.run()}
            </Show>
        </div>
    }
}

/// The one answer, in words and shape as well as colour.
fn banner(verdict: &Verdict) -> impl IntoView + use<> {
    let class = match verdict.tone {
        Tone::Yes => "verdict yes",
        Tone::No => "verdict no",
        Tone::Pending => "verdict pending",
    };
    let reason = verdict.reason.unwrap_or_default();
    view! {
        <div class=class data-reason=reason>
            <div class="bar">
                <p class="answer">{verdict.heading}</p>
                <span class="reason">{reason}</span>
            </div>
            <p>{verdict.message.clone()}</p>
        </div>
    }
}
