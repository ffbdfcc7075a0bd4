//! What a token says that it is (RFC 8725 §3.11 and §3.12).
//!
//! An issuer signs all its kinds of token with the same keys, and often for the same audience.

use super::Kind;
use crate::json::Json;
use crate::words::shortened;
use std::fmt;

/// One place where a token names its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Statement {
    pub says: Says,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Says {
    Is(Kind),
    Refresh,
    Logout,
    Event,
    Proof,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    HeaderType(Json),
    ClaimValue(&'static str, Json),
    ClaimPresent(&'static str),
}

/// Every statement that the token makes, the most explicit first.
pub(super) fn statements(header: &Json, claims: &Json) -> Vec<Statement> {
    let by_header = header.get("typ").and_then(|value| {
        let says = by_media_type(value.as_str()?)?;
        Some(Statement { says, place: Place::HeaderType(value.clone()) })
    });
    let by_value = |name, read: fn(&Json) -> Option<Says>| {
        let value = claims.get(name)?;
        Some(Statement { says: read(value)?, place: Place::ClaimValue(name, value.clone()) })
    };
    let by_presence =
        |name, says| claims.get(name).map(|_| Statement { says, place: Place::ClaimPresent(name) });
    let statements = [
        by_header,
        by_value("token_use", by_token_use),
        by_value("typ", by_keycloak_type),
        by_presence("events", Says::Event),
        by_presence("at_hash", Says::Is(Kind::Id)),
        by_presence("c_hash", Says::Is(Kind::Id)),
    ];
    statements.into_iter().flatten().collect()
}

/// A header's `typ` in lower case, without the prefix that RFC 7515 §4.1.9 makes optional.
pub(super) fn media_type(typ: &str) -> String {
    let typ = typ.to_ascii_lowercase();
    typ.strip_prefix("application/").unwrap_or(&typ).to_owned()
}

fn by_media_type(typ: &str) -> Option<Says> {
    Some(match media_type(typ).as_str() {
        "at+jwt" => Says::Is(Kind::Access),
        "id_token+jwt" => Says::Is(Kind::Id),
        "dpop+jwt" => Says::Proof,
        "logout+jwt" => Says::Logout,
        "secevent+jwt" => Says::Event,
        other if other.ends_with("+jwt") => Says::Other,
        _ => return None,
    })
}

/// Cognito's claim.
fn by_token_use(value: &Json) -> Option<Says> {
    Some(match value.as_str() {
        Some("access") => Says::Is(Kind::Access),
        Some("id") => Says::Is(Kind::Id),
        Some("refresh") => Says::Refresh,
        _ => Says::Other,
    })
}

fn by_keycloak_type(value: &Json) -> Option<Says> {
    Some(match value.as_str()?.to_ascii_lowercase().as_str() {
        "bearer" | "dpop" => Says::Is(Kind::Access),
        "id" => Says::Is(Kind::Id),
        "refresh" | "offline" => Says::Refresh,
        "logout" => Says::Logout,
        _ => return None,
    })
}

impl Says {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Is(Kind::Access) => "an access token",
            Self::Is(Kind::Id) => "an ID token",
            Self::Refresh => "a refresh token",
            Self::Logout => "a logout token",
            Self::Event => "a logout or security event token",
            Self::Proof => "a DPoP proof",
            Self::Other => "another kind of token",
        }
    }

    /// Which token to send instead, to a receiver that takes `wanted`.
    pub fn fix(self, wanted: Kind) -> &'static str {
        match (self, wanted) {
            (_, Kind::Id) => "Send the id_token of the issuer's response, or take access tokens.",
            (Self::Is(_), _) => {
                "Send the access_token of the issuer's response. An ID token only tells an \
                 application who signed in."
            }
            (Self::Refresh, _) => {
                "Trade it at the issuer for an access token, and send that. A refresh token goes \
                 to nobody else."
            }
            (Self::Proof, _) => {
                "Send the access token in the Authorization header, and this in the DPoP header."
            }
            _ => "Send the access_token of the issuer's response.",
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &Json| shortened(&value.to_string());
        write!(f, "It is {} (", self.says.noun())?;
        match &self.place {
            Place::HeaderType(value) => write!(f, "its header's typ is {})", shown(value)),
            Place::ClaimValue(name, value) => write!(f, "its claim {name} is {})", shown(value)),
            Place::ClaimPresent(name) => write!(f, "it has the claim {name})"),
        }
    }
}
