//! The API's export call, from its arguments to its result. A misuse is an error.

use super::{Library, SafePolicy};
use crate::jose::Algorithm;
use crate::json::Json;
use crate::receiver::Question;

const ARGUMENTS: [&str; 9] = [
    "library",
    "issuer",
    "audience",
    "audienceClaim",
    "kind",
    "scopes",
    "algorithms",
    "leeway",
    "jwks",
];

/// `exportPolicy`: a policy as one library's code.
pub fn export_policy(arguments: &Json) -> Result<Json, String> {
    arguments.arguments(&ARGUMENTS)?;
    let library = Library::with_id(arguments.text("library").unwrap_or_default())?;
    let mut shared = arguments.clone();
    for own in ["library", "jwks"] {
        shared.remove(own);
    }
    let Question { policy, .. } = Question::from_json(&shared, 0.0)?;
    let jwks = arguments.text("jwks").unwrap_or_default();
    let policy = SafePolicy::of(&policy, &[Algorithm::ES256], jwks);
    Ok(Json::object(vec![
        ("name", library.name().into()),
        ("version", library.version().into()),
        ("code", library.code(&policy.map_err(|holes| holes.join(" "))?)?.into()),
    ]))
}
