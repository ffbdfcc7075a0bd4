//! Cards for a reader to try in the checker.

use super::cast::{CASES, Signer};
use crate::json::Json;
use crate::lessons::CardSample;

/// Each sample's name, and its place in the cast. The last is no part of the cast.
pub const SAMPLES: [(&str, Option<usize>); 4] = [
    ("Signed", Some(0)),
    ("Signed with Go", Some(2)),
    ("With a url added", Some(6)),
    ("From a tutorial", None),
];

/// Mistakes that published Cards often have.
const TUTORIAL: &str = r#"{"name": "Weather agent", "description": "Forecasts the weather.", "version": "1.0.0",
    "protocolVersion": "0.3.0", "url": "http://0.0.0.0:8000", "capabilities": {},
    "securitySchemes": {"key": {"type": "apiKey", "in": "query", "name": "key"}}, "security": [{"key": []}],
    "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
    "skills": [{"id": "forecast", "name": "Forecast", "description": "Forecasts one day."}]}"#;

/// The Card at a place of [`SAMPLES`]. It is made without opening the lesson, whose code a page
/// may not have.
pub fn sample(place: Option<usize>) -> Option<CardSample> {
    let Some(place) = place else {
        return Some(CardSample {
            card: Json::parse(TUTORIAL).ok()?.pretty(),
            keys: String::new(),
        });
    };
    let case = CASES.get(place)?;
    let card = case.delivered(case.as_signed().ok()?).ok()?;
    Some(CardSample { card: card.json().pretty(), keys: Signer::Publisher.jwks().pretty() })
}
