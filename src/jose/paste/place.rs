//! Where in a pasted text a token stands.

use super::scan::Span;
use crate::jose::base64url;
use crate::words::quoted;
use std::fmt;

pub(super) const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// How an `Authorization` header presents its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuthScheme {
    /// RFC 6750.
    Bearer,
    /// RFC 9449.
    Dpop,
}

/// Where a token stands. `Display` continues a sentence such as "the token …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub(super) role: Role,
    /// None in a text of one line.
    line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Authorization(Option<AuthScheme>),
    /// `access_token`, as this text spells it.
    AccessToken(String),
    Proof,
    Cookie(String),
    Named(String),
    Unnamed,
}

impl Role {
    pub fn is_credential(&self) -> bool {
        matches!(self, Self::Authorization(_) | Self::AccessToken(_))
    }

    /// Which role to report for a token that has several: the highest.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Cookie(_) | Self::Named(_) | Self::Unnamed => 0,
            Self::Proof => 1,
            Self::AccessToken(_) => 2,
            Self::Authorization(None) => 3,
            Self::Authorization(Some(AuthScheme::Dpop)) => 4,
            Self::Authorization(Some(AuthScheme::Bearer)) => 5,
        }
    }
}

impl Place {
    /// None if `span` is all that `text` holds.
    pub(super) fn of(text: &str, span: &Span, role: Option<Role>) -> Option<Self> {
        let (before, after) = (&text[..span.start], &text[span.end..]);
        if !before.contains(char::is_alphanumeric) && !after.contains(char::is_alphanumeric) {
            return None;
        }
        let this_line = before.rsplit('\n').next().unwrap_or_default().to_ascii_lowercase();
        let is_cookie = this_line.rsplit(QUOTES).next().is_some_and(|it| it.contains("cookie"));
        let role = match (role, name_before(before)) {
            (Some(Role::AccessToken(_)) | None, Some(name)) if is_cookie => {
                Role::Cookie(name.into())
            }
            (Some(role), _) => role,
            (None, Some(name)) => Role::Named(name.into()),
            (None, None) => Role::Unnamed,
        };
        let line = text.trim().contains('\n').then(|| before.matches('\n').count() + 1);
        Some(Self { role, line })
    }

    pub(super) fn name(&self) -> Option<&str> {
        match &self.role {
            Role::Authorization(Some(AuthScheme::Bearer)) => Some("Bearer"),
            Role::Authorization(Some(AuthScheme::Dpop)) => Some("DPoP"),
            Role::Authorization(None) => Some("Authorization"),
            Role::AccessToken(name) | Role::Cookie(name) | Role::Named(name) => Some(name),
            Role::Proof | Role::Unnamed => None,
        }
    }
}

/// The name that `before` ends by giving a value to, as in `name=` or `"name": "`.
pub(super) fn name_before(before: &str) -> Option<&str> {
    let filler = |c: char| c == ' ' || QUOTES.contains(&c);
    let name = before.trim_end_matches(filler).strip_suffix([':', '='])?.trim_end_matches(filler);
    name.rsplit(|c| !base64url::in_alphabet(c)).next().filter(|name| !name.is_empty())
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.role {
            Role::Authorization(_) => write!(f, "in the Authorization header")?,
            Role::Proof => write!(f, "in the DPoP header")?,
            Role::Cookie(name) => write!(f, "in the cookie {}", quoted(name))?,
            Role::AccessToken(name) | Role::Named(name) => write!(f, "named {}", quoted(name))?,
            Role::Unnamed => write!(f, "amid other text")?,
        }
        self.line.map_or(Ok(()), |line| write!(f, " on line {line}"))
    }
}
