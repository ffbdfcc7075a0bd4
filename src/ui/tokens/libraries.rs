//! What would my library do? The eight tokens, as six real libraries decided them.

use crate::export::{LibraryRow, TABLE_LEEWAY, library_table};
use crate::lessons::Row;
use crate::ui::element::{Node, el};
use crate::ui::lesson::Lab;
use crate::ui::widgets::{paragraph, scroller, section, span};

const COLUMNS: [&str; 5] =
    ["Library", "By default", "With our code", "Default leeway", "At exactly exp + leeway"];

pub(super) fn libraries(lab: Lab) -> Node {
    let rows = lab.peek(|session| {
        library_table().iter().map(|library| line(library, &session.run.rows)).collect()
    });
    let hint = format!(
        "Measured by running each library on the eight tokens: first with only the pinned keys and the arguments \
         that it insists on, then with the code below at {TABLE_LEEWAY} s of leeway."
    );
    let head = COLUMNS.iter().map(|name| el("th", "").text(name)).collect();
    let head = el("thead", "").holding(vec![el("tr", "").holding(head)]);
    let table = el("table", "").holding(vec![head, el("tbody", "").holding(rows)]);
    section(
        "part",
        "What would my library do?",
        vec![paragraph("hint", &hint), scroller("scroller", "Libraries", table)],
    )
}

fn line(library: &LibraryRow, cast: &[Row]) -> Node {
    let given = format!("{}, given {}", library.version, library.given);
    el("tr", "").holding(vec![
        el("th", "")
            .attr("scope", "row")
            .holding(vec![span("label", library.name), span("aside", &given)]),
        el("td", "").holding(decisions(&library.by_default, cast)),
        el("td", "").holding(decisions(&library.with_our_code, cast)),
        el("td", "").text(&format!("{} s", library.default_leeway)),
        el("td", "").text(if library.accepts_at_boundary { "accepts" } else { "refuses" }),
    ])
}

fn decisions(accepted: &[bool], cast: &[Row]) -> Vec<Node> {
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
