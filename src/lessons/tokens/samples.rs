//! Tokens of the built-in cast, for a reader to try elsewhere.

use super::{MINTED, SCENARIO};
use crate::json::Json;
use crate::lessons::Sample;

/// Each sample's name, and its place in the cast.
const SAMPLES: [(&str, usize); 5] =
    [("Valid", 0), ("Expired", 1), ("For another agent", 2), ("Self-signed", 3), ("Edited", 4)];

/// The samples by name. They are read without opening the lesson, whose code a page may not have.
pub fn samples() -> Vec<(&'static str, Sample)> {
    let [minted, scenario] = [MINTED, SCENARIO].map(|text| Json::parse(text).unwrap_or_default());
    let sample = |(name, index): (&'static str, usize)| {
        Some((
            name,
            Sample {
                token: minted.get("tokens")?.items().get(index)?.as_str()?.into(),
                keys: minted.get("jwks")?.pretty(),
                issuer: scenario.text("issuer")?.into(),
                audience: scenario.get("receiver")?.text("audience")?.into(),
                scope: "",
            },
        ))
    };
    SAMPLES.into_iter().filter_map(sample).collect()
}
