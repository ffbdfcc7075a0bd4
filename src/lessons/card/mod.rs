//! The lesson `card`: a client reads ten Cards for one agent, and decides which to believe.

mod cast;
mod client;
mod detail;
mod outline;
mod samples;

pub use samples::{SAMPLES, sample};

use super::{
    Block, CardSample, Event, Exchange, Lesson, Outline, Panel, Row, Run, Settings, Specimen,
    edits, replay,
};
use crate::jose::KeySet;
use crate::json::Json;
use crate::urls::UrlParser;
use cast::{CASES, STRANGER_JKU, Signer};
use client::Received;
use outline::Policy;

/// The id of this lesson.
pub const ID: &str = "card";

/// The lesson `card`.
pub struct Cards {
    outline: Outline,
    panel: Panel<Policy>,
    jwks: Json,
    /// Each Card as it was signed, and as it came.
    cards: Vec<(Json, Received)>,
}

pub(crate) fn open(parser: UrlParser) -> Result<Cards, String> {
    let keys = |jwks: &Json| KeySet::from_json(jwks).map_err(|error| error.to_string());
    let jwks = Signer::Publisher.jwks();
    let (pinned, strangers) = (keys(&jwks)?, keys(&Signer::Mallory.jwks())?);
    let mut cards = Vec::new();
    for case in &CASES {
        let signed = case.as_signed()?;
        let card = case.delivered(signed.clone())?;
        cards.push((signed, Received::new(card, &pinned, (STRANGER_JKU, &strangers), parser)));
    }
    let panel = outline::panel();
    Ok(Cards { outline: outline::outline(&panel), panel, jwks, cards })
}

impl Cards {
    fn row(&self, policy: Policy, index: usize) -> Row {
        let (case, (_, received)) = (&CASES[index], &self.cards[index]);
        let (id, at) = (format!("K{}", index + 1), replay::arrival(index, CASES.len()));
        let acceptance =
            format!("The Card is believed, and calls may go to {}.", received.endpoints());
        let row = received.examine(policy).row(id, case.label, case.legitimate, at, acceptance);
        Row { extra: vec![("card", received.card.json().clone())], ..row }
    }
}

impl Lesson for Cards {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn run(&self, settings: &Settings) -> Run {
        let policy = self.panel.apply(settings, Policy::default());
        let rows: Vec<Row> = (0..CASES.len()).map(|index| self.row(policy, index)).collect();
        Run {
            gates: outline::gates(policy),
            events: Event::of_rows(&rows),
            rows,
            idle: self.panel.idle(&policy),
            extra: vec![("jwks", self.jwks.clone())],
        }
    }

    fn detail(&self, _: &Settings, index: usize) -> Vec<Block> {
        let Some((case, (signed, received))) = CASES.get(index).zip(self.cards.get(index)) else {
            return Vec::new();
        };
        let (card, keys) = (received.card.json().pretty(), self.jwks.pretty());
        let mut blocks = vec![Block::Text(case.story.into())];
        blocks.extend(edits("publisher", signed, received.card.json()));
        blocks.extend(detail::readings(received));
        blocks.extend([
            Block::Code("The Card as it came".into(), card.clone()),
            Block::Sample(Specimen::Card(CardSample { card, keys })),
            Block::Keys(
                "Fictional, so never pin it: the publisher's JWKS".into(),
                self.jwks.to_string(),
            ),
        ]);
        blocks
    }

    fn exchange(&self, settings: &Settings, index: usize, row: &Row) -> Exchange {
        let Some((case, (_, received))) = CASES.get(index).zip(self.cards.get(index)) else {
            return Exchange::default();
        };
        let missed = self.row(Policy::default(), index).failure().map(|check| check.name);
        detail::exchange(case, received, self.panel.apply(settings, Policy::default()), row, missed)
    }
}
