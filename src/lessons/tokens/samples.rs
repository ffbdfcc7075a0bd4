//! Tokens of the built-in cast, for a reader to try elsewhere.

use super::{MINTED, SCENARIO};
use crate::json::Json;

/// Each sample's name, and its place in the cast.
const SAMPLES: [(&str, usize); 5] =
    [("Valid", 0), ("Expired", 1), ("For another agent", 2), ("Self-signed", 3), ("Edited", 4)];

/// A token, with what its receiver judges it by. That receiver's clock is [`NOW`](crate::lessons::NOW).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// What it is, in a word or three.
    pub name: &'static str,
    /// The compact token.
    pub token: String,
    /// The pinned JWKS.
    pub keys: String,
    /// The trusted issuer.
    pub issuer: String,
    /// The receiver's name.
    pub audience: String,
}

/// The samples. They are read without opening the lesson, whose code a page may not have.
pub fn samples() -> Vec<Sample> {
    let [minted, scenario] = [MINTED, SCENARIO].map(|text| Json::parse(text).unwrap_or_default());
    let sample = |(name, index): (&'static str, usize)| {
        Some(Sample {
            name,
            token: minted.get("tokens")?.items().get(index)?.as_str()?.into(),
            keys: minted.get("jwks")?.pretty(),
            issuer: scenario.text("issuer")?.into(),
            audience: scenario.get("receiver")?.text("audience")?.into(),
        })
    };
    SAMPLES.into_iter().filter_map(sample).collect()
}
