//! What would my library do? The eight tokens, as six real libraries decided them.

use crate::export::{LibraryRow, TABLE_LEEWAY, library_table};
use crate::lessons::Row;
use crate::ui::lesson::Lab;
use crate::ui::widgets::{paragraph, section, span};
use leptos::prelude::*;

pub(super) fn libraries(lab: Lab) -> AnyView {
    let session = lab.session.read_untracked();
    let rows: Vec<AnyView> =
        library_table().iter().map(|library| line(library, &session.run.rows)).collect();
    let hint = format!(
        "Measured by running each library on the eight tokens: first with only the pinned keys and the arguments \
         that it insists on, then with the code below at {TABLE_LEEWAY} s of leeway."
    );
    let table = view! {
        <div class="scroller" tabindex="0" role="group" aria-label="Libraries">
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
                <tbody>{rows}</tbody>
            </table>
        </div>
    };
    section("part", "What would my library do?", vec![paragraph("hint", &hint), table.into_any()])
}

fn line(library: &LibraryRow, cast: &[Row]) -> AnyView {
    let given = format!("{}, given {}", library.version, library.given);
    let cells = [
        decisions(&library.by_default, cast),
        decisions(&library.with_our_code, cast),
        vec![span("", &format!("{} s", library.default_leeway))],
        vec![span("", if library.accepts_at_boundary { "accepts" } else { "refuses" })],
    ];
    let cells: Vec<AnyView> =
        cells.into_iter().map(|cell| view! { <td>{cell}</td> }.into_any()).collect();
    let name = vec![span("label", library.name), span("aside", &given)];
    view! { <tr><th scope="row">{name}</th>{cells}</tr> }.into_any()
}

fn decisions(accepted: &[bool], cast: &[Row]) -> Vec<AnyView> {
    let ids = |wanted: &dyn Fn(bool, bool) -> bool| {
        let rows =
            cast.iter().zip(accepted).filter(|(row, accepted)| wanted(**accepted, row.legitimate));
        rows.map(|(row, _)| row.id.as_str()).collect::<Vec<_>>().join(", ")
    };
    let mistakes = [
        ("slip broken", "wrongly accepts", ids(&|accepted, legitimate| accepted && !legitimate)),
        ("slip tight", "wrongly rejects", ids(&|accepted, legitimate| !accepted && legitimate)),
    ];
    let mut parts = vec![span("label", &format!("Accepts only {}", ids(&|accepted, _| accepted)))];
    let made = mistakes.iter().filter(|mistake| !mistake.2.is_empty());
    parts.extend(made.map(|(class, verb, ids)| span(class, &format!("{verb} {ids}"))));
    if parts.len() == 1 {
        parts.push(span("slip holds", "all eight right"));
    }
    parts
}
