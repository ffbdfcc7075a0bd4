//! Computed data: a row for each request, which opens into its evidence.

use super::Lab;
use super::diagram::diagram;
use super::results::classes;
use crate::ui::blocks::Blocks;
use crate::ui::browser::is_open;
use crate::ui::widgets::Section;
use leptos::prelude::*;
use web_sys::Element;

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

#[component]
fn TableRow(lab: Lab, index: usize) -> impl IntoView {
    let toggle = move |event: web_sys::Event| {
        // Redrawing an open row fires this too, and to write then would redraw it without end.
        if lab.session.read_untracked().is_open(index) != is_open(&event) {
            record_open_rows(lab, &event_target(&event));
        }
    };
    move || {
        let session = lab.session.read();
        let row = session.row(index)?;
        let codes: Vec<&str> = [row.reason, row.badge].into_iter().flatten().collect();
        let detail =
            session.is_open(index).then(|| (session.exchange(index), session.detail(index)));
        Some(view! {
            <details
                class=classes("row", row, session.has_changed(index))
                data-row=row.id.clone()
                data-index=index.to_string()
                data-verdict=row.verdict()
                open=session.is_open(index)
                on:toggle=toggle
            >
                <summary>
                    <span class="id">{row.id.clone()}</span>
                    <div class="what">
                        <span class="label">{row.label.clone()}</span>
                        <span class="aside">{if row.legitimate { " legitimate " } else { " not legitimate " }}</span>
                    </div>
                    <div class="decision">
                        <span class="mark">{row.verdict()}</span>
                        <span class="aside">{if row.correct() { " correct " } else { " incorrect " }}</span>
                    </div>
                    <div class="why">
                        <span class="reason">{codes.join(" · ")}</span>
                        <span>{row.message.clone()}</span>
                    </div>
                </summary>
                {detail.map(|(exchange, blocks)| view! { {diagram(&exchange, row)} <Blocks blocks /> })}
            </details>
        })
    }
}

/// Reads every row, not only the one that was toggled. Rows that were opened together report one
/// by one, and the redraw after the first would fold the others.
fn record_open_rows(lab: Lab, toggled: &Element) {
    let first = toggled.parent_element().and_then(|rows| rows.first_element_child());
    let mut session = lab.session.write();
    for (index, row) in std::iter::successors(first, Element::next_element_sibling).enumerate() {
        session.set_open(index, row.has_attribute("open"));
    }
}
