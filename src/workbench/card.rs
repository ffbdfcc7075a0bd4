//! The form that checks an Agent Card.

use super::{Answer, Fields, Tone, Verdict};
use crate::card::{AgentCard, CardReport, Excerpt, Repair, read_origin};
use crate::evidence::Outcome;
use crate::jose::KeySet;
use crate::json::Json;
use crate::lessons::{Block, CardSample};
use crate::urls::UrlParser;

/// A field of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardField {
    /// The Card.
    Card,
    /// Its publisher's keys.
    Keys,
    /// Where it is served.
    Origin,
}

/// The Card form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CardForm {
    /// Its texts, in the order of [`CardField`].
    pub fields: Fields,
    /// The name in the sample that was loaded last.
    sample_name: Option<Json>,
}

/// What stands beside the Card form.
#[derive(Clone, Debug, PartialEq)]
pub struct CardAnswer {
    /// The verdict.
    pub answer: Answer,
    /// The Card, with each finding at its line.
    pub excerpts: Vec<Excerpt>,
    /// The repaired Card.
    pub repair: Option<Repair>,
}

impl CardForm {
    /// What a field holds.
    pub fn text(&self, field: CardField) -> &str {
        &self.fields.texts[field as usize]
    }

    /// Takes what the reader has typed. A sample's keys stay while the reader edits that Card, and
    /// go when another agent's takes its place.
    pub fn set(&mut self, field: CardField, text: String) {
        if field == CardField::Card
            && self.sample_name.is_some()
            && (text.trim().is_empty()
                || name_in(&text).is_some_and(|name| Some(name) != self.sample_name))
        {
            self.fields.retire_sample();
            self.sample_name = None;
        }
        self.fields.set(field as usize, text);
    }

    /// Fills the form with a Card and its keys.
    pub fn load_sample(&mut self, sample: &CardSample) {
        self.fields.load_sample([&sample.card, &sample.keys, ""]);
        self.sample_name = name_in(&sample.card);
    }

    /// Takes a Card that was pasted elsewhere. What it replaces can be brought back.
    pub fn adopt(&mut self, card: &str) {
        self.fields.load_sample(["", "", ""]);
        self.fields.set(CardField::Card as usize, card.into());
    }

    /// Checks the Card.
    pub fn answer(&self, parser: UrlParser) -> CardAnswer {
        let [card, keys, origin] = &self.fields.texts;
        let without_card = |answer| CardAnswer { answer, excerpts: Vec::new(), repair: None };
        let keys = KeySet::read_optional(keys);
        if card.trim().is_empty() {
            return without_card(Answer::Waiting(
                keys.err().map(|error| error.to_string()).unwrap_or_default(),
            ));
        }
        let Ok(origin) = read_origin(origin, parser) else {
            return without_card(Answer::Mistake(
                "Give where it is served as a URL, such as https://agent.example.".into(),
            ));
        };
        let report = CardReport::of(card, keys.as_ref(), origin.as_ref(), parser);
        let tone = match report.outcome() {
            Outcome::Passed => Tone::Yes,
            Outcome::Failed => Tone::No,
            Outcome::Undecided => Tone::Pending,
        };
        let checks = Some(report.checks()).filter(|checks| !checks.is_empty());
        let verdict = Verdict {
            tone,
            heading: report.heading(),
            reason: report
                .findings
                .first()
                .filter(|_| !report.is_valid())
                .map(|finding| finding.code),
            message: report.summary(),
            remarks: Vec::new(),
            blocks: checks.into_iter().map(Block::Checks).collect(),
        };
        CardAnswer {
            answer: Answer::Checked(verdict),
            excerpts: report.excerpts(),
            repair: report.repair,
        }
    }
}

fn name_in(text: &str) -> Option<Json> {
    Some(AgentCard::find(text).ok()?.json().get("name").cloned().unwrap_or_default())
}
