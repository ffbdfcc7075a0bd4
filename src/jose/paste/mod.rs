//! Finding tokens in text as people paste it: in a header, a command, JSON or a URL, and wrapped.
//!
//! Only what surrounds or interrupts a token is dropped. Its own characters stay exact.

mod escapes;
mod place;
mod request;
mod scan;
mod slots;
mod variables;

pub use place::{AuthScheme, Place};
pub use request::request_in;

use super::jws::MAX_TOKENS;
use super::{FormatError, MAX_KEY_BYTES, MAX_TOKEN_BYTES};
use crate::json::Json;
use place::Role;
use scan::Span;
use slots::{Certainty, Slot};
use variables::Variables;

/// What a pasted text holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paste {
    /// The different tokens, in order. Text without one comes back whole, to be diagnosed.
    pub tokens: Vec<Found>,
    /// The value of each `DPoP` header.
    pub proofs: Vec<String>,
}

/// A token found in pasted text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The compact token, or whatever stands where a token is sent.
    pub token: String,
    /// Whether it has the shape of a JWT.
    pub is_jwt: bool,
    /// Where it stands, unless it is all that the text holds.
    pub place: Option<Place>,
}

impl Found {
    /// The name that it stood under, such as `id_token`.
    pub fn name(&self) -> Option<&str> {
        self.place.as_ref()?.name()
    }

    /// The scheme that it was sent with.
    pub fn scheme(&self) -> Option<AuthScheme> {
        match self.place.as_ref()?.role {
            Role::Authorization(scheme) => scheme,
            _ => None,
        }
    }

    /// The scheme that it amounts to beside a `DPoP` header. Under the name of another header or
    /// a cookie it is sent as a bearer, but a note may simply call it the token.
    pub fn scheme_among_headers(&self) -> Option<AuthScheme> {
        let is_note = match &self.place.as_ref()?.role {
            Role::Named(name) => name.eq_ignore_ascii_case("token"),
            Role::AccessToken(name) => name.contains(' '),
            Role::Proof | Role::Unnamed => true,
            Role::Authorization(_) | Role::Cookie(_) => false,
        };
        self.scheme().or((!is_note).then_some(AuthScheme::Bearer))
    }

    /// Whether it stands where a request's credential does.
    pub fn is_sent(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.role.is_credential())
    }
}

impl Paste {
    /// Finds the tokens and proofs in `text`.
    pub fn read(text: &str) -> Result<Self, FormatError> {
        if is_agent_card(text) {
            return Err(FormatError::AgentCard);
        }
        if text.len() > MAX_TOKEN_BYTES {
            return Err(FormatError::TooLong);
        }
        let text = escapes::undone(text);
        let mut paste = Self::default();
        let mut requests = 0;
        for (span, role) in candidates(&text) {
            requests += usize::from(matches!(role, Some(Role::Authorization(_))));
            match role {
                Some(Role::Proof) => paste.proofs.push(span.token),
                role => paste.add(&text, span, role)?,
            }
        }
        // `curl -v` repeats its command's headers. One request with a header twice is not that.
        if paste.proofs.len() == requests {
            paste.proofs.dedup();
        }
        if paste.tokens.is_empty() {
            if text.contains('\0') {
                return Err(FormatError::Binary);
            }
            let token = paste.proofs.pop().unwrap_or_else(|| scan::likeliest(&text).into());
            paste.tokens.push(Found { token, is_jwt: false, place: None });
        }
        Ok(paste)
    }

    /// The proofs in text that was given as a proof: its `DPoP` headers, or else its tokens.
    pub fn proofs_in(text: &str) -> Vec<String> {
        match Self::read(text) {
            Ok(paste) if !paste.proofs.is_empty() => paste.proofs,
            Ok(paste) => paste.tokens.into_iter().map(|found| found.token).collect(),
            Err(_) => vec![text.into()],
        }
    }

    fn add(&mut self, text: &str, span: Span, role: Option<Role>) -> Result<(), FormatError> {
        let is_full = self.tokens.len() == MAX_TOKENS;
        match self.tokens.iter_mut().find(|earlier| earlier.token == span.token) {
            // Of several places, the request's own says how the token was sent. Bearer prevails
            // over DPoP, since a bound token must never have been sent that way.
            Some(earlier) => {
                let rank = |role: Option<&Role>| role.map_or(0, Role::rank);
                if rank(role.as_ref()) > rank(earlier.place.as_ref().map(|place| &place.role)) {
                    earlier.place = Place::of(text, &span, role);
                }
            }
            None if is_full => return Err(FormatError::TooMany),
            None => {
                let place = Place::of(text, &span, role);
                self.tokens.push(Found { token: span.token, is_jwt: span.is_jwt, place });
            }
        }
        Ok(())
    }
}

/// Whether `text` is JSON with a member that only a Card has. A log that quotes one is not.
fn is_agent_card(text: &str) -> bool {
    let json = text.trim_start_matches('\u{feff}').trim_start().trim_start_matches("```json");
    let is_card = |(json, _): (Json, _)| {
        ["supportedInterfaces", "defaultInputModes", "skills"]
            .iter()
            .any(|name| json.get(name).is_some())
    };
    json.len() <= MAX_KEY_BYTES && Json::parse_prefix(json).is_ok_and(is_card)
}

/// Every JWT, and whatever else stands where a credential is sent, in order. Without the latter, a
/// JWT in a cookie would be judged in place of the credential that was really sent.
fn candidates(text: &str) -> Vec<(Span, Option<Role>)> {
    let spans = scan::spans(text);
    let mut all: Vec<_> = spans.iter().map(|span| (span.clone(), None)).collect();
    let variables = Variables::of(text, &spans);
    let mut slots = slots::slots(text).into_iter().peekable();
    let mut likely = Vec::new();
    while let Some(Slot { role, start, certainty }) = slots.next() {
        // A value ends where the next one starts, so that no text is read twice.
        let end = slots.peek().map_or(text.len(), |next| next.start);
        let other_value = |role| (slots::value_at(&text[..end], start), Some(role));
        let exact = spans.binary_search_by_key(&start, |span| span.start).ok();
        let whole = exact.filter(|index| !slots::goes_on(&text[spans[*index].end..]));
        match (whole.or_else(|| variables.named_at(text, start)), certainty) {
            (Some(index), _) => {
                let known: &mut Option<Role> = &mut all[index].1;
                if known.as_ref().is_none_or(|known| role.rank() > known.rank()) {
                    *known = Some(role);
                }
            }
            (None, Certainty::Certain) => all.push(other_value(role)),
            (None, Certainty::Likely) => likely.push(other_value(role)),
            (None, Certainty::Possible) => {}
        }
    }
    let is_sent = |(_, role): &(Span, Option<Role>)| role.as_ref().is_some_and(Role::is_credential);
    if !likely.is_empty() && !spans.is_empty() && !all.iter().any(is_sent) {
        let is_rivalled = slots::is_rivalled(text);
        likely.retain(|(value, _)| is_rivalled || slots::looks_like_a_credential(&value.token));
        all.append(&mut likely);
    }
    all.sort_by_key(|(span, _)| span.start);
    all
}
