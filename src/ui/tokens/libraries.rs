//! What would my library do? The eight tokens, as six real libraries decided them.

use crate::export::{LibraryRow, TABLE_LEEWAY, library_table};
use crate::lessons::Row;
use crate::ui::lesson::Lab;
use crate::ui::widgets::{Scroller, Section};
use leptos::prelude::*;

#[component]
pub(super) fn Libraries(lab: Lab) -> impl IntoView {
    let cast = &lab.session.read_untracked().run.rows;
    let line = |library: LibraryRow| {
        view! {
            <tr>
                <th scope="row">
                    <span class="label">{library.name}</span>
                    <span class="aside">{format!("{}, given {}", library.version, library.given)}</span>
                </th>
                <td>{decisions(&library.by_default, cast)}</td>
                <td>{decisions(&library.with_our_code, cast)}</td>
                <td>{format!("{} s", library.default_leeway)}</td>
                <td>{if library.accepts_at_boundary { "accepts" } else { "refuses" }}</td>
            </tr>
        }
    };
    let lines = library_table().into_iter().map(line).collect_view();
    let hint = format!(
        "Measured by running each library on the eight tokens: first with only the pinned keys and the arguments \
         that it insists on, then with the code below at {TABLE_LEEWAY} s of leeway."
    );
    view! {
        <Section class="part" title="What would my library do?">
            <p class="hint">{hint}</p>
            <Scroller class="scroller" label="Libraries">
                <table>
                    <thead>
                        <tr>
                            <th>"Library"</th>
                            <th>"By default"</th>
                            <th>"With our code"</th>
                            <th>"Default leeway"</th>
                            <th>"At exactly exp + leeway"</th>
                        </tr>
                    </thead>
                    <tbody>{lines}</tbody>
                </table>
            </Scroller>
        </Section>
    }
}

fn decisions(accepted: &[bool], cast: &[Row]) -> impl IntoView + use<> {
    let ids = |wanted: fn(bool, bool) -> bool| {
        let rows =
            cast.iter().zip(accepted).filter(|(row, accepted)| wanted(**accepted, row.legitimate));
        rows.map(|(row, _)| row.id.as_str()).collect::<Vec<_>>().join(", ")
    };
    let mistakes = [
        ("slip broken", "wrongly accepts", ids(|accepted, legitimate| accepted && !legitimate)),
        ("slip tight", "wrongly rejects", ids(|accepted, legitimate| !accepted && legitimate)),
    ];
    let mut lines = vec![("label", format!("Accepts only {}", ids(|accepted, _| accepted)))];
    let made = mistakes.iter().filter(|(.., ids)| !ids.is_empty());
    lines.extend(made.map(|(class, verb, ids)| (*class, format!("{verb} {ids}"))));
    if lines.len() == 1 {
        lines.push(("slip holds", "all eight right".into()));
    }
    lines.into_iter().map(|(class, text)| view! { <span class=class>{text}</span> }).collect_view()
}
