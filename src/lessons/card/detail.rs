//! What a row shows of its Card: how it came, and which bytes were signed.

use super::cast::{Case, Signer};
use super::client::Received;
use super::outline::Policy;
use crate::card::Form;
use crate::lessons::{Block, Exchange, Field, Row};

const PUBLISHER: &str = "Publisher";
const MALLORY: &str = "Mallory";
const CLIENT: &str = "Client";

pub fn exchange(
    case: &Case,
    received: &Received,
    policy: Policy,
    row: &Row,
    missed: Option<&str>,
) -> Exchange {
    let mut exchange = Exchange::default();
    let signer = if case.signer == Signer::Publisher { PUBLISHER } else { MALLORY };
    exchange.note(signer, &format!("Signs the Card {}", case.form.manner()));
    if let Some((_, deed)) = case.edit {
        exchange.say(signer, MALLORY, "The signed Card");
        exchange.note(MALLORY, deed);
    }
    if case.is_stripped {
        exchange.note(MALLORY, "Removes the signature");
    }
    exchange.say(if case.edit.is_some() { MALLORY } else { signer }, CLIENT, "The Card");
    if let Some((url, _)) = received.followed_jku(policy) {
        exchange.say(CLIENT, MALLORY, &format!("GET {url}"));
        exchange.say(MALLORY, CLIENT, "Her own key");
    }
    exchange.check(CLIENT, &row.checks, row, missed);
    exchange.note(CLIENT, if row.accepted() { "Believes the Card" } else { "Discards the Card" });
    exchange.decide(row);
    exchange
}

/// For each form, whether the signature matches it under the pinned key.
pub fn readings(received: &Received) -> Option<Block> {
    let signatures = &received.by_pinned;
    let signature = signatures.each.first()?;
    let field = |(name, form): (&str, Form)| {
        let length = signatures.bytes(form).map_or(0, str::len);
        let verdict = if signature.forms().contains(&form) { "matches" } else { "does not match" };
        Field::new(name, verdict, &format!("{length} bytes: the Card {}.", form.manner()))
    };
    let names = ["Go", "A2A §8.4", "Python", "JavaScript"].into_iter().zip(Form::ALL);
    Some(Block::Fields(
        "The signature under each reading, with the pinned key".into(),
        names.map(field).collect(),
    ))
}
