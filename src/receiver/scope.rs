//! The scopes that a token grants (RFC 6749 §3.3, RFC 9068 §2.2.3).

use crate::json::Json;
use crate::words::quoted;

/// The scopes in `scope` and `scp`. Each is a list, or one string with spaces between them.
pub fn granted_scopes(claims: &Json) -> impl Iterator<Item = &str> {
    ["scope", "scp"].into_iter().filter_map(|name| claims.get(name)).flat_map(|claim| {
        let spaced = claim.as_str().unwrap_or_default().split(' ');
        spaced.chain(claim.items().iter().filter_map(Json::as_str)).filter(|one| !one.is_empty())
    })
}

/// Reads required scopes. An item may hold several, with white space between them.
pub(super) fn read_scopes(items: &[&str]) -> Result<Vec<String>, String> {
    let mut scopes: Vec<String> = Vec::new();
    for scope in items.iter().flat_map(|item| item.split_whitespace()) {
        if !scope.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte)) {
            return Err(format!(
                "{} is not a scope: use printable ASCII, without quotes or backslashes.",
                quoted(scope)
            ));
        }
        if scopes.len() == super::MAX_NAMES {
            return Err(format!("There are more scopes than the limit of {}.", super::MAX_NAMES));
        }
        if !scopes.iter().any(|earlier| earlier == scope) {
            scopes.push(scope.into());
        }
    }
    Ok(scopes)
}
