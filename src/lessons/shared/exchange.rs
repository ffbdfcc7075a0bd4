//! Who says what to whom in one case, as data for a sequence diagram.

use super::Row;
use crate::evidence::{Check, Status};
use crate::words::listed;

/// The messages of one case, in the order that they were sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exchange {
    /// Everyone who takes part, in order of first appearance.
    pub parties: Vec<&'static str>,
    /// What they say and do.
    pub messages: Vec<Message>,
}

/// One step of an exchange. From a party to itself, it is something that the party does alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The sender, as an index into [`Exchange::parties`].
    pub from: usize,
    /// The recipient, likewise.
    pub to: usize,
    /// What is said or done, in a few words.
    pub text: String,
    /// Set on the one step that decides the case. A case that rightly gets in has none.
    pub turn: Option<Turn>,
}

/// How a step decides its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The case gets no further, rightly or not.
    Stopped,
    /// A case that should be kept out gets through here.
    WentWrong,
}

impl Turn {
    /// What the deciding step of `row` is, if it has one.
    pub fn of(row: &Row) -> Option<Self> {
        match row.accepted() {
            true => (!row.legitimate).then_some(Self::WentWrong),
            false => Some(Self::Stopped),
        }
    }
}

impl Exchange {
    /// Adds a message, and any party that is new.
    pub fn say(&mut self, from: &'static str, to: &'static str, text: &str) {
        let (from, to) = (self.party(from), self.party(to));
        self.messages.push(Message { from, to, text: text.into(), turn: None });
    }

    /// Adds something that `party` does alone.
    pub fn note(&mut self, party: &'static str, text: &str) {
        self.say(party, party, text);
    }

    /// Makes the latest step the one that decides `row`, unless an earlier step has.
    pub fn decide(&mut self, row: &Row) {
        let is_decided = self.messages.iter().any(|message| message.turn.is_some());
        if let Some(latest) = self.messages.last_mut().filter(|_| !is_decided) {
            latest.turn = Turn::of(row);
        }
    }

    /// Adds what `party` makes of `checks`, a stretch of those of `row`, up to the first failure.
    /// `missed` names the check at which a strict policy stops the same case.
    pub fn check(
        &mut self,
        party: &'static str,
        checks: &[Check],
        row: &Row,
        missed: Option<&str>,
    ) {
        let missed = missed.filter(|_| Turn::of(row) == Some(Turn::WentWrong));
        let decides = |check: &Check| check.status == Status::Failed || Some(check.name) == missed;
        let (before, rest) =
            checks.split_at(checks.iter().position(decides).unwrap_or(checks.len()));
        for (status, verb) in [(Status::Passed, "Checks"), (Status::Skipped, "Skips")] {
            let alike = before.iter().filter(|check| check.status == status);
            let names: Vec<&str> = alike.map(|check| check.name).collect();
            if !names.is_empty() {
                self.note(party, &format!("{verb} {}", listed(&names, "and")));
            }
        }
        if let Some(check) = rest.first() {
            self.decide_at(party, check, row);
        }
    }

    /// Adds `check` as the step that decides `row`.
    pub fn decide_at(&mut self, party: &'static str, check: &Check, row: &Row) {
        let ending = match check.status {
            Status::Failed => "fails",
            Status::Passed => "is too lenient",
            Status::Skipped => "is not enforced",
        };
        self.note(party, &format!("The {} check {ending}", check.name));
        self.decide(row);
    }

    fn party(&mut self, name: &'static str) -> usize {
        self.parties.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.parties.push(name);
            self.parties.len() - 1
        })
    }
}
