//! Computed data: a row for each request, which opens into its evidence.

use super::Lab;
use super::brief::classes;
use super::diagram::diagram;
use crate::lessons::Session;
use crate::ui::blocks::Blocks;
use crate::ui::browser::is_open;
use crate::ui::widgets::Section;
use leptos::prelude::*;

#[component]
pub(super) fn Table(lab: Lab) -> impl IntoView {
    let count = Memo::new(move |_| lab.session.read().row_count());
    let noun = lab.session.read_untracked().outline().noun;
    view! {
        <Section class="part" title="Computed data">
            <p class="hint">
                {format!("The whole run, whatever the inspection time. Open a row to see the {noun} and every check.")}
            </p>
            <div class="rows">
                <For each=move || 0..count.get() key=|index| *index let(index)>
                    <TableRow lab index />
                </For>
            </div>
        </Section>
    }
}

/// What a folded row shows.
#[derive(Clone, Default, PartialEq)]
struct Line {
    id: String,
    label: String,
    class: String,
    legitimacy: &'static str,
    verdict: &'static str,
    merit: &'static str,
    codes: String,
    message: String,
    is_open: bool,
}

impl Line {
    fn of(session: &Session, index: usize) -> Option<Self> {
        let row = session.row(index)?;
        Some(Self {
            id: row.id.clone(),
            label: row.label.clone(),
            class: format!("row{}", classes(row, session.has_changed(index))),
            legitimacy: if row.legitimate { " legitimate " } else { " not legitimate " },
            verdict: row.verdict(),
            merit: if row.correct() { " correct " } else { " incorrect " },
            codes: [row.reason, row.badge].into_iter().flatten().collect::<Vec<_>>().join(" · "),
            message: row.message.clone(),
            is_open: session.is_open(index),
        })
    }
}

/// The `details` element is made once, as a redraw would undo a toggle that is yet to be heard of.
#[component]
fn TableRow(lab: Lab, index: usize) -> impl IntoView {
    let line = Memo::new(move |_| Line::of(&lab.session.read(), index).unwrap_or_default());
    let is_unfolded = Memo::new(move |_| line.read().is_open);
    let toggle = move |event: web_sys::Event| {
        if is_unfolded.get_untracked() != is_open(&event) {
            lab.session.write().set_open(index, is_open(&event));
        }
    };
    let text = move |of: fn(&Line) -> &str| Signal::derive(move || of(&line.read()).to_owned());
    let evidence = move || {
        let session = is_unfolded.get().then(|| lab.session.read())?;
        let drawn = diagram(&session.exchange(index), session.row(index)?);
        Some(view! { {drawn} <Blocks blocks=session.detail(index) /> })
    };
    let Line { id, legitimacy, .. } = line.get_untracked();
    view! {
        <details
            class=text(|line| &line.class)
            data-row=id.clone()
            data-index=index.to_string()
            data-verdict=text(|line| line.verdict)
            prop:open=is_unfolded
            on:toggle=toggle
        >
            <summary>
                <span class="id">{id.clone()}</span>
                <div class="what">
                    <span class="label">{text(|line| &line.label)}</span>
                    <span class="aside">{legitimacy}</span>
                </div>
                <div class="decision">
                    <span class="mark">{text(|line| line.verdict)}</span>
                    <span class="aside">{text(|line| line.merit)}</span>
                </div>
                <div class="why">
                    <span class="reason">{text(|line| &line.codes)}</span>
                    <span>{text(|line| &line.message)}</span>
                </div>
            </summary>
            {evidence}
        </details>
    }
}
