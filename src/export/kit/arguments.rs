//! The kit's two calls, from their arguments to their results. A misuse is an error.

use super::{KeyMaker, KitMaker, KitSettings, TestKeys};
use crate::export::policy::required;
use crate::jose::Algorithm;
use crate::json::Json;
use crate::receiver::{Algorithms, Question};

/// `testKeys`: a JWKS to pin, and the private keys that `testKit` can sign with later.
pub fn test_keys(arguments: &Json, seed: [u8; 32]) -> Result<Json, String> {
    arguments.arguments(&["algorithms"])?;
    let keys = KeyMaker::new(&settings(arguments, 0.0)?.algorithms, seed)?.finish();
    Ok(Json::object(vec![("jwks", keys.jwks()), ("privateKeys", keys.private_json())]))
}

/// `testKit`. `clock` stands in for a missing `now`, and `seed` for missing `privateKeys`.
pub fn test_kit(arguments: &Json, clock: f64, seed: [u8; 32]) -> Result<Json, String> {
    arguments.arguments(&["issuer", "audience", "algorithms", "leeway", "now", "privateKeys"])?;
    let mut settings = settings(arguments, clock)?;
    let keys = match arguments.get("privateKeys") {
        None | Some(Json::Null) => return KitMaker::new(settings, seed)?.finish(),
        Some(Json::String(text)) => {
            TestKeys::from_private_json(&Json::parse(text).unwrap_or_default())?
        }
        Some(saved) => TestKeys::from_private_json(saved)?,
    };
    if arguments.get("algorithms").is_none() {
        settings.algorithms = keys.algorithms();
    }
    KitMaker::with_keys(settings, keys)?.finish()
}

/// Reads the arguments that these calls share with `checkToken`, as that call does.
fn settings(arguments: &Json, clock: f64) -> Result<KitSettings, String> {
    let mut shared = arguments.clone();
    shared.remove("privateKeys");
    let Question { policy, now, .. } = Question::from_json(&shared, clock)?;
    Ok(KitSettings {
        issuer: required(&policy.issuer).into(),
        audience: required(&policy.audience).into(),
        algorithms: match policy.algorithms {
            Algorithms::Only(listed) => listed,
            _ => vec![Algorithm::ES256],
        },
        leeway: policy.leeway,
        now: now as i64,
    })
}
