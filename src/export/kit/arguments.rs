//! The kit's two calls, from their arguments to their results. A misuse is an error.

use super::{KeyMaker, Kit, KitMaker, KitSettings, TestKeys};
use crate::json::Json;
use crate::receiver::Question;

fn kit_arguments() -> Vec<&'static str> {
    [&Question::POLICY_ARGUMENTS[..], &["now", "claims", "privateKeys"]].concat()
}

/// `testKeys`: a JWKS to pin, and the private keys that `testKit` can sign with later.
pub fn test_keys(arguments: &Json, seed: [u8; 32]) -> Result<Json, String> {
    arguments.arguments(&["algorithms"])?;
    let (settings, _) = settings(arguments, 0.0)?;
    let keys = KeyMaker::new(&settings.algorithms, seed)?.finish();
    Ok(Json::object(vec![("jwks", keys.jwks()), ("privateKeys", keys.private_json())]))
}

/// `testKit`. `clock` stands in for a missing `now`, and `seed` for missing `privateKeys`.
pub fn test_kit(arguments: &Json, clock: f64, seed: [u8; 32]) -> Result<Json, String> {
    arguments.arguments(&kit_arguments())?;
    let (settings, now) = settings(arguments, clock)?;
    let maker = match given(arguments, "privateKeys") {
        None => KitMaker::new(settings, now, seed)?,
        Some(_) => KitMaker::of(Kit::from_json(arguments)?, now),
    };
    let mut kit = maker.finish()?;
    // A list comes back as a list, even one of a single name.
    for name in ["issuer", "audience"] {
        if let Some(list @ Json::Array(_)) = arguments.get(name) {
            kit.set(name, list.clone());
        }
    }
    Ok(kit)
}

impl Kit {
    /// Reads the arguments of `testKit`, which must have `privateKeys`.
    pub fn from_json(arguments: &Json) -> Result<Self, String> {
        arguments.arguments(&kit_arguments())?;
        let (mut settings, _) = settings(arguments, 0.0)?;
        let keys = saved_keys(arguments.get("privateKeys").unwrap_or(&Json::Null))?;
        if given(arguments, "algorithms").is_none() {
            settings.algorithms = keys.algorithms();
        }
        Self::new(settings, keys)
    }
}

/// The settings and the instant. What the kit shares with `checkToken` is read as that call does.
fn settings(arguments: &Json, clock: f64) -> Result<(KitSettings, i64), String> {
    let mut shared = arguments.clone();
    shared.remove("claims");
    shared.remove("privateKeys");
    let Question { policy, now, .. } = Question::from_json(&shared, clock)?;
    let claims = match given(arguments, "claims") {
        None => Vec::new(),
        Some(Json::Object(members)) => members.clone(),
        Some(_) => return Err("claims must be an object, such as {\"sub\": \"alice\"}.".into()),
    };
    Ok((KitSettings { claims, ..KitSettings::testing(&policy) }, now as i64))
}

fn saved_keys(saved: &Json) -> Result<TestKeys, String> {
    match saved {
        Json::String(text) => TestKeys::from_private_json(&Json::parse(text).unwrap_or_default()),
        _ => TestKeys::from_private_json(saved),
    }
}

fn given<'a>(arguments: &'a Json, name: &str) -> Option<&'a Json> {
    arguments.get(name).filter(|value| **value != Json::Null)
}
