//! A2A Agent Cards, in the shapes of A2A 1.0 and 0.3: where an agent answers, and how callers
//! authenticate.

mod interfaces;
mod security;

pub use interfaces::Advertised;
pub use security::{KeyPlace, Requirement, Scheme};

use crate::json::{Json, JsonError};
use std::fmt;

/// The longest text that is read as a Card.
pub const MAX_CARD_BYTES: usize = 1024 * 1024;

/// JSON that has the outline of an Agent Card. It need not be a valid one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentCard(Json);

/// Why text is not a Card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CardError {
    /// Past [`MAX_CARD_BYTES`].
    TooLong,
    /// Broken JSON.
    Json(JsonError),
    /// Text or JSON of some other kind.
    Other,
}

impl AgentCard {
    /// Reads a Card as it is served.
    pub fn read(text: &str) -> Result<Self, CardError> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if !text.starts_with('{') {
            return Err(CardError::Other);
        }
        if text.len() > MAX_CARD_BYTES {
            return Err(CardError::TooLong);
        }
        let card = Self(Json::parse(text).map_err(CardError::Json)?);
        let has = |name| members(&card.0, name).next().is_some();
        let is_described = ["name", "skills", "capabilities"].into_iter().any(has);
        match has("supportedInterfaces") || is_described && (has("url") || has("skills")) {
            true => Ok(card),
            false => Err(CardError::Other),
        }
    }
}

/// The values of the field `name`, which ProtoJSON also reads under its name in snake case.
fn members<'a>(object: &'a Json, name: &'a str) -> impl Iterator<Item = &'a Json> {
    let is_snake_case =
        move |key: &str| key.contains('_') && key.replace('_', "") == name.to_ascii_lowercase();
    let named = object.members().iter().filter(move |(key, _)| key == name || is_snake_case(key));
    named.map(|(_, value)| value)
}

fn text<'a>(object: &'a Json, name: &'a str) -> Option<&'a str> {
    members(object, name).find_map(Json::as_str).filter(|text| !text.is_empty())
}

impl fmt::Display for CardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "The Card is longer than the limit of 1 MiB."),
            Self::Json(error) => write!(f, "The Card {error}."),
            Self::Other => write!(f, "This is not an Agent Card."),
        }
    }
}

impl std::error::Error for CardError {}
