//! The Card in 1.0's shape, in a form on which the SDKs sign the same bytes. Nothing is invented:
//! what only its author knows is left as it is, and listed.

mod moves;
mod questions;
mod tidy;

use super::finding::MOST_ALIKE;
use super::forms::says;
use super::path::At;
use super::schema::current;
use super::upgrade::MAX_VERSION_BYTES;
use super::{AgentCard, text};
use crate::json::Json;
use crate::urls::{UrlParser, UrlParts};
use tidy::Tidier;

/// A repaired Card, and what its author should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The Card, without signatures.
    pub card: Json,
    /// What was changed, a sentence each.
    pub changes: Vec<String>,
    /// What only its author can decide, a sentence or two each.
    pub decisions: Vec<String>,
}

impl Repair {
    pub(super) fn of(card: &AgentCard, origin: Option<&UrlParts>, parser: UrlParser) -> Self {
        let mut notes = Notes::default();
        let moved = moves::to_current_places(card, &mut notes);
        let version =
            text(&card.0, "protocolVersion").filter(|text| text.len() <= MAX_VERSION_BYTES);
        let mut repaired = AgentCard(Tidier { version, notes: &mut notes }.message(
            &moved,
            &current::CARD,
            &At::Top,
        ));
        // They may have stood under another spelling.
        repaired.0.remove("signatures");
        questions::about_what_was_lost(card, &repaired, &mut notes);
        questions::about_what_remains(&repaired, origin, parser, &mut notes);
        if says(&card.0, "signatures") {
            notes.changes.push("Removed the signatures. The Card must be signed again.".into());
        }
        Self { card: repaired.0, changes: notes.changes, decisions: notes.decisions }
    }
}

#[derive(Default)]
struct Notes {
    changes: Vec<String>,
    decisions: Vec<String>,
}

impl Notes {
    fn changed(&mut self, at: &At, how: &str) {
        match self.changes.len() {
            ..MOST_ALIKE => self.changes.push(format!("{}: {how}.", at.path())),
            MOST_ALIKE => self.changes.push("More changes of these kinds are not listed.".into()),
            _ => {}
        }
    }

    fn ask(&mut self, at: &At, question: &str) {
        if self.decisions.len() < MOST_ALIKE {
            self.decisions.push(format!("{}: {question}", at.path()));
        }
    }
}
