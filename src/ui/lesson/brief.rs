//! What a lane or a chip shows of a row. It seldom changes, so they are seldom drawn again.
//!
//! Each row reads the session through one memo, since a signal's cost grows with the square of the
//! number of its readers.

use super::Lab;
use crate::lessons::Row;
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
    pub status: Option<u32>,
    /// When it arrives.
    pub at: f64,
    /// How far along its track it comes, from 0 to 1.
    pub reach: f64,
    /// The name of the gate that stops it.
    pub stop: Option<&'static str>,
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
            let gates = &session.run.gates;
            let stop = row.stop(gates);
            Some(Brief {
                id: row.id.clone(),
                label: row.label.clone(),
                classes: classes(row, session.has_changed(index)),
                verdict: row.verdict(),
                badge: row.badge,
                status: row.status,
                at: row.at,
                reach: stop.map_or(1.0, |gate| (gate as f64 + 0.5) / gates.len() as f64),
                stop: stop.and_then(|gate| Some(gates.get(gate)?.name)),
                is_selected: session.is_selected(index),
            })
        })
    }
}
