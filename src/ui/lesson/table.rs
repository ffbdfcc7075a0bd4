//! Computed data: a row for each request, which opens into its evidence.

use super::Lab;
use super::brief::classes;
use super::diagram::diagram;
use crate::lessons::Row;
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

/// The `details` element is made once, as a redraw would undo a toggle that is yet to be heard of.
#[component]
fn TableRow(lab: Lab, index: usize) -> impl IntoView {
    let is_unfolded = Memo::new(move |_| lab.session.read().is_open(index));
    let toggle = move |event: web_sys::Event| {
        if is_unfolded.get_untracked() != is_open(&event) {
            lab.session.write().set_open(index, is_open(&event));
        }
    };
    let text = move |of: fn(&Row, bool) -> String| {
        Signal::derive(move || {
            let session = lab.session.read();
            session.row(index).map(|row| of(row, session.has_changed(index))).unwrap_or_default()
        })
    };
    let evidence = move || {
        let session = is_unfolded.get().then(|| lab.session.read())?;
        let drawn = diagram(&session.exchange(index), session.row(index)?);
        Some(view! { {drawn} <Blocks blocks=session.detail(index) /> })
    };
    let id = text(|row, _| row.id.clone()).get_untracked();
    let verdict = text(|row, _| row.verdict().into());
    let legitimacy =
        text(|row, _| if row.legitimate { " legitimate " } else { " not legitimate " }.into());
    let merit = text(|row, _| if row.correct() { " correct " } else { " incorrect " }.into());
    let codes = text(|row, _| {
        [row.reason, row.badge].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    });
    view! {
        <details
            class=text(|row, has_changed| format!("row{}", classes(row, has_changed)))
            data-row=id.clone()
            data-index=index.to_string()
            data-verdict=verdict
            prop:open=is_unfolded
            on:toggle=toggle
        >
            <summary>
                <span class="id">{id.clone()}</span>
                <div class="what">
                    <span class="label">{text(|row, _| row.label.clone())}</span>
                    <span class="aside">{legitimacy.get_untracked()}</span>
                </div>
                <div class="decision">
                    <span class="mark">{verdict}</span>
                    <span class="aside">{merit}</span>
                </div>
                <div class="why">
                    <span class="reason">{codes}</span>
                    <span>{text(|row, _| row.message.clone())}</span>
                </div>
            </summary>
            {evidence}
        </details>
    }
}
