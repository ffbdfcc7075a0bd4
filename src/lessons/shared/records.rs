//! The registry's facts and Ledger, as a reader is shown them.

use super::{Block, Field};
use crate::registry::{Binding, Card, Challenge, LedgerEntry, Provider, Registry, Release};
use crate::words::decimal;
use std::sync::Arc;

/// The registry's Ledger, then every kind of fact that it has any of.
pub fn records(registry: &Registry) -> Vec<Block> {
    tables(vec![
        ("Ledger, newest first", registry.ledger().iter().rev().map(entry).collect()),
        ("Providers", registry.providers().iter().map(provider).collect()),
        ("Endpoint bindings", registry.bindings().iter().map(binding).collect()),
        ("Verification challenges", registry.challenges().iter().map(challenge).collect()),
        ("Agent releases", registry.releases().iter().map(release).collect()),
        ("Legacy Cards", registry.legacy_cards().iter().map(legacy).collect()),
    ])
}

/// A block for each table that has a row.
pub fn tables(tables: Vec<(&str, Vec<Field>)>) -> Vec<Block> {
    let filled = tables.into_iter().filter(|(_, fields)| !fields.is_empty());
    filled.map(|(caption, fields)| Block::Fields(caption.into(), fields)).collect()
}

pub fn entry(entry: &LedgerEntry) -> Field {
    Field::new(&format!("{} s", decimal(entry.at)), &entry.subject, &entry.text)
}

fn provider(provider: &Provider) -> Field {
    Field::new(&provider.id, &provider.agents.join(", "), "")
}

fn binding(binding: &Binding) -> Field {
    let (title, endpoint) = (binding.listing.card.title(), binding.listing.endpoint.masked_url());
    let note = format!("{title} at {endpoint}, by {}", binding.provider);
    Field::new(&binding.id.to_string(), binding.state.name(), &note)
}

fn challenge(challenge: &Challenge) -> Field {
    let note = format!("For {}, until {} s", challenge.binding, decimal(challenge.expires));
    Field::new(&challenge.id.to_string(), if challenge.spent { "spent" } else { "unused" }, &note)
}

fn release(release: &Release) -> Field {
    let Release { id, provider, binding, listing, state } = release;
    let (title, origin) = (listing.card.title(), listing.endpoint.origin());
    let digest = listing.card.digest().get(..12).unwrap_or_default();
    let note = format!("{title} at {origin}, by {provider}, on {binding}. Card digest {digest}…");
    Field::new(&id.to_string(), state.name(), &note)
}

fn legacy(card: &Arc<Card>) -> Field {
    Field::new(&card.title(), "unverified", &format!("Declares {}", card.endpoint()))
}
