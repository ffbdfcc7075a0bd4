//! What a lane or a chip shows of a row. It seldom changes, so they are seldom drawn again.
//!
//! Each row reads the session through one memo, since a signal's cost grows with the square of the
//! number of its readers.

use super::Lab;
use crate::lessons::{Gate, Row};
use leptos::prelude::*;

#[derive(Clone, PartialEq)]
pub(super) struct Brief {
    pub id: String,
    pub label: String,
    /// See [`classes`].
    pub classes: String,
    pub verdict: &'static str,
    pub badge: Option<&'static str>,
    /// What the caller was answered, in a lesson whose rows say so.
    pub status: Option<String>,
    /// When it arrives.
    pub at: f64,
    /// The gate that stops it.
    pub stop: Option<usize>,
    pub gates: Vec<Gate>,
    pub is_selected: bool,
}

/// The classes for in or out, right or wrong, and just changed, each after a space. The style sheet
/// gives each a shape, so that colour is never the only sign.
pub(super) fn classes(row: &Row, has_changed: bool) -> String {
    let side = if row.accepted() { " in" } else { " out" };
    let merit = if row.correct() { " right" } else { " wrong" };
    [side, merit, if has_changed { " changed" } else { "" }].concat()
}

impl Lab {
    pub(super) fn brief(self, index: usize) -> Memo<Option<Brief>> {
        Memo::new(move |_| {
            let session = self.session.read();
            let row = session.row(index)?;
            let status = row.extra.iter().find(|(name, _)| *name == "status");
            Some(Brief {
                id: row.id.clone(),
                label: row.label.clone(),
                classes: classes(row, session.has_changed(index)),
                verdict: row.verdict(),
                badge: row.badge,
                status: status.map(|(_, status)| status.to_string()),
                at: row.at,
                stop: row.stop(&session.run.gates),
                gates: session.run.gates.clone(),
                is_selected: session.is_selected(index),
            })
        })
    }
}
