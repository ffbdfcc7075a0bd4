//! The API's export calls, from their arguments to their results. A misuse is an error.

use super::{Library, SafePolicy, Sdk, SourceFile};
use crate::jose::Algorithm;
use crate::json::Json;
use crate::receiver::Question;

/// `exportPolicy`: a policy as one library's code.
pub fn export_policy(arguments: &Json) -> Result<Json, String> {
    let library = Library::with_id(choice(arguments, "library")?)?;
    let code = library.code(&policy(arguments, "library")?)?;
    Ok(Json::object(vec![
        ("name", library.name().into()),
        ("version", library.version().into()),
        ("code", code.into()),
    ]))
}

/// `exportGuard`: a policy as the files of one SDK's guard.
pub fn export_guard(arguments: &Json) -> Result<Json, String> {
    let sdk = Sdk::with_id(choice(arguments, "sdk")?)?;
    let files =
        sdk.files(&policy(arguments, "sdk")?)?.into_iter().map(|SourceFile { name, code }| {
            Json::object(vec![("name", name.into()), ("code", code.into())])
        });
    Ok(Json::object(vec![("files", files.collect())]))
}

/// The value of `chooser`, which is the only argument that is not part of the policy.
fn choice<'a>(arguments: &'a Json, chooser: &'static str) -> Result<&'a str, String> {
    arguments.arguments(&[&[chooser][..], &Question::POLICY_ARGUMENTS, &["jwks"]].concat())?;
    Ok(arguments.text(chooser).unwrap_or_default())
}

fn policy(arguments: &Json, chooser: &str) -> Result<SafePolicy, String> {
    let mut shared = arguments.clone();
    for own in [chooser, "jwks"] {
        shared.remove(own);
    }
    let Question { policy, .. } = Question::from_json(&shared, 0.0)?;
    let jwks = arguments.text("jwks").unwrap_or_default();
    SafePolicy::of(&policy, &[Algorithm::ES256], jwks).map_err(|holes| holes.join(" "))
}
