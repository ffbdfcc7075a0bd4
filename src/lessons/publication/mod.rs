//! The lesson `publication`: twelve attempts to get an agent into one registry.

mod cast;
mod exchange;
mod outline;
mod play;

use super::replay::DURATION;
use super::shared::records;
use super::{Block, Event, Exchange, Field, Gate, Lesson, Outline, Panel, Row, Run, Settings};
use crate::evidence::{Check, Status};
use crate::registry::{Card, Policy, Traffic, UrlParser};
use cast::{ATTEMPTS, Attempt, INSIDE};
use exchange::Played;
use play::{Cards, Play, Track};
use std::sync::Arc;

/// The lesson `publication`.
pub struct Publication {
    outline: Outline,
    panel: Panel<Policy>,
    parser: UrlParser,
    cards: Vec<Cards>,
}

pub(crate) fn open(parser: UrlParser) -> Result<Publication, String> {
    Ok(Publication::new(parser))
}

impl Publication {
    /// The lesson, on a registry that parses URLs with `parser`.
    pub fn new(parser: UrlParser) -> Self {
        let read = |json| Card::read(json).map(Arc::new);
        let cards = |attempt: &Attempt| [read(attempt.first_card()), read(attempt.card())];
        let panel = outline::panel();
        Self {
            outline: outline::outline(&panel),
            panel,
            parser,
            cards: ATTEMPTS.iter().map(cards).collect(),
        }
    }

    /// The check that stops the attempt at `index` under the registry's default policy.
    fn stop_by_default(&self, index: usize) -> Option<&'static str> {
        let play = Play::new(Policy::default(), self.parser, &self.cards, play::arrival(index));
        let checks = &play.tracks.get(index)?.request.checks;
        checks.iter().find(|check| check.status == Status::Failed).map(|check| check.name)
    }

    fn play(&self, settings: &Settings, until: f64) -> Play {
        Play::new(self.panel.apply(settings, Policy::default()), self.parser, &self.cards, until)
    }
}

impl Lesson for Publication {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn run(&self, settings: &Settings) -> Run {
        let Play { world, tracks, mut events } = self.play(settings, DURATION);
        let policy = world.registry.policy();
        let gates = outline::gates(policy);
        let rows = tracks.into_iter().enumerate();
        let rows: Vec<Row> = rows.filter_map(|(index, track)| row(index, track, &gates)).collect();
        events.extend(rows.iter().map(Row::event));
        events.push(Event::outcome(&rows));
        Run { gates, rows, events, idle: self.panel.idle(policy), extra: Vec::new() }
    }

    fn detail(&self, settings: &Settings, index: usize) -> Vec<Block> {
        let Play { world, tracks, .. } = self.play(settings, DURATION);
        let (Some(attempt), Some(track)) = (ATTEMPTS.get(index), tracks.get(index)) else {
            return Vec::new();
        };
        let traffic = track.traffic.iter().flat_map(|turn| &world.network.traffic[turn.clone()]);
        let ledger = track.ledger.iter().flat_map(|turn| &world.registry.ledger()[turn.clone()]);
        let mut blocks = vec![
            Block::Text(attempt.story.into()),
            Block::Code("The Card that it wants trusted".into(), attempt.card().pretty()),
        ];
        blocks.extend(records::tables(vec![
            ("What the registry sent", traffic.map(sent).collect()),
            ("What the Ledger gained", ledger.map(records::entry).collect()),
        ]));
        blocks
    }

    fn exchange(&self, settings: &Settings, index: usize, row: &Row) -> Exchange {
        let Play { world, tracks, .. } = self.play(settings, row.at);
        let (Some(attempt), Some(track)) = (ATTEMPTS.get(index), tracks.get(index)) else {
            return Exchange::default();
        };
        let turns = track.traffic.iter().map(|turn| &world.network.traffic[turn.clone()]).collect();
        let skips_proof = world.registry.policy().skip_proof;
        let missed = (!row.correct()).then(|| self.stop_by_default(index)).flatten();
        Played { attempt, row, turns, skips_proof, missed }.exchange()
    }

    fn records(&self, settings: &Settings, at: f64) -> Option<Vec<Block>> {
        Some(records::records(&self.play(settings, at).world.registry))
    }
}

fn sent(traffic: &Traffic) -> Field {
    match traffic {
        Traffic::Lookup(name, answer) => {
            let answer: Vec<String> = answer.iter().map(ToString::to_string).collect();
            Field::new("DNS", name, &format!("Answer: {}", answer.join(", ")))
        }
        Traffic::Get(address, url, status) => {
            let flagged = INSIDE.contains(address);
            let place = if flagged { ", inside the network" } else { "" };
            let note = format!("Sent to {address}{place}. Answer: {status}");
            Field { flagged, ..Field::new("GET", url, &note) }
        }
    }
}

fn row(index: usize, track: Track, gates: &[Gate]) -> Option<Row> {
    let attempt = ATTEMPTS.get(index)?;
    let (reason, message) = match track.ending? {
        Ok(achieved) => (None, achieved),
        Err((code, message)) => (Some(code), message),
    };
    Some(Row {
        id: play::id(index),
        label: attempt.label.into(),
        legitimate: attempt.legitimate,
        at: play::arrival(index),
        reason,
        message,
        checks: one_check_a_gate(&track.request.checks, gates),
        badge: track.badge,
        status: None,
        extra: Vec::new(),
    })
}

/// An attempt may meet a gate several times. The last time counts, and nothing after a failure.
fn one_check_a_gate(made: &[Check], gates: &[Gate]) -> Vec<Check> {
    let mut stopped = false;
    let check = |gate: &Gate| {
        let last = made.iter().rfind(|check| check.name == gate.name).filter(|_| !stopped);
        let why = if stopped { "An earlier check ended the attempt." } else { "It did not run." };
        let check =
            last.cloned().unwrap_or_else(|| Check::new(gate.name, Status::Skipped, why.into()));
        stopped |= check.status == Status::Failed;
        check
    };
    gates.iter().map(check).collect()
}
