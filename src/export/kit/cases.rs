//! Which cases a policy gets: each a sound token, or one with a single flaw.

use super::{KitSettings, distinct};
use crate::jose::Algorithm;
use crate::receiver::Kind;

/// A token that the kit can mint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Its stable name, such as `Q1` or `no-exp`.
    pub id: String,
    pub(super) variant: Variant,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Sound(Sound),
    Flawed(Flaw),
}

/// How a sound token differs from the plainest one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sound {
    /// Signed with the issuer's key of this index, counting round.
    Ordinary(usize),
    Early,
    FromIssuer(String),
    ForAudience(String),
    Marked(Mark),
}

/// The one thing that is wrong with a token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It expired a little more than the leeway ago.
    Expired,
    /// It has no `exp`.
    NoExpiry,
    /// Its `nbf` is well past the leeway.
    NotYetValid,
    /// It is for another receiver.
    OtherAudience,
    /// It names no receiver.
    NoAudience,
    /// It names another issuer, though the pinned key signed it.
    OtherIssuer,
    /// A stranger signed it, and named its own keys in `jku`.
    OwnJku,
    /// A stranger signed it, and embedded its own key as `jwk`.
    OwnJwk,
    /// Its claims were edited after signing.
    Edited,
    /// It has `alg: none`.
    Unsigned,
    /// It says that it is another kind of token.
    OtherKind(Mark),
    /// It has `cnf.jkt`, and comes with no DPoP proof.
    BoundToKey,
    /// It has `cnf.x5t#S256`, and comes with no certificate.
    BoundToCertificate,
    /// It has every required scope but this one.
    MissingScope(String),
    /// It has no scopes at all.
    NoScope,
}

/// A way in which issuers mark a token's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// This `typ` in the header.
    Header(&'static str),
    /// This `token_use`, as Cognito writes it.
    TokenUse(&'static str),
    /// This `typ` among the claims, as Keycloak writes it.
    TypeClaim(&'static str),
    /// This hash claim, which only an ID token has.
    Hash(&'static str),
    /// The `events` of a logout or security event token.
    Events,
}

const SAYS_ACCESS: [(&str, Mark); 3] = [
    ("access-header", Mark::Header("at+jwt")),
    ("access-use", Mark::TokenUse("access")),
    ("access-typ", Mark::TypeClaim("Bearer")),
];
const SAYS_ID: [(&str, Mark); 4] = [
    ("id-use", Mark::TokenUse("id")),
    ("id-typ", Mark::TypeClaim("ID")),
    ("id-at-hash", Mark::Hash("at_hash")),
    ("id-c-hash", Mark::Hash("c_hash")),
];
const SAYS_NEITHER: [(&str, Mark); 5] = [
    ("refresh-typ", Mark::TypeClaim("Refresh")),
    ("offline-typ", Mark::TypeClaim("Offline")),
    ("logout-typ", Mark::TypeClaim("Logout")),
    ("logout-header", Mark::Header("logout+jwt")),
    ("logout-events", Mark::Events),
];

impl Case {
    /// What is wrong with it; nothing if it is to be accepted.
    pub fn flaw(&self) -> Option<&Flaw> {
        match &self.variant {
            Variant::Sound(_) => None,
            Variant::Flawed(flaw) => Some(flaw),
        }
    }

    fn sound(id: &str, sound: Sound) -> Self {
        Self { id: id.into(), variant: Variant::Sound(sound) }
    }

    fn flawed(id: &str, flaw: Flaw) -> Self {
        Self { id: id.into(), variant: Variant::Flawed(flaw) }
    }
}

/// Every case for `settings`. `signed` are the algorithms of the issuer's keys.
pub(super) fn all(settings: &KitSettings, signed: &[Algorithm]) -> Vec<Case> {
    let mut cases = vec![
        Case::sound("Q1", Sound::Ordinary(0)),
        Case::flawed("Q2", Flaw::Expired),
        Case::flawed("Q3", Flaw::OtherAudience),
        Case::flawed("Q4", Flaw::OwnJku),
        Case::flawed("Q5", Flaw::Edited),
        Case::sound("Q6", Sound::Early),
        Case::flawed("Q7", Flaw::Unsigned),
        Case::sound("Q8", Sound::Ordinary(1)),
        Case::flawed("no-exp", Flaw::NoExpiry),
        Case::flawed("no-aud", Flaw::NoAudience),
        Case::flawed("wrong-issuer", Flaw::OtherIssuer),
        Case::flawed("not-yet-valid", Flaw::NotYetValid),
        Case::flawed("embedded-jwk", Flaw::OwnJwk),
    ];
    for (index, algorithm) in signed.iter().enumerate().skip(2) {
        cases.push(Case::sound(&format!("valid-{}", algorithm.name()), Sound::Ordinary(index)));
    }
    for (number, issuer) in numbered(&settings.issuers).skip(1) {
        cases.push(Case::sound(&format!("valid-iss-{number}"), Sound::FromIssuer(issuer)));
    }
    for (number, audience) in numbered(&settings.audiences).skip(1) {
        cases.push(Case::sound(&format!("valid-aud-{number}"), Sound::ForAudience(audience)));
    }
    cases.extend(of_kind(settings.kind));
    cases.push(Case::flawed("bound-key", Flaw::BoundToKey));
    cases.push(Case::flawed("bound-cert", Flaw::BoundToCertificate));
    if !settings.scopes.is_empty() {
        cases.push(Case::flawed("no-scope", Flaw::NoScope));
    }
    for (number, scope) in numbered(&settings.scopes) {
        cases.push(Case::flawed(&format!("lacks-scope-{number}"), Flaw::MissingScope(scope)));
    }
    cases
}

/// A token that states the right kind, and one for each way to state a wrong one.
fn of_kind(kind: Kind) -> Vec<Case> {
    let (id, right, opposite) = match kind {
        Kind::Access => ("valid-at+jwt", Mark::Header("at+jwt"), &SAYS_ID[..]),
        Kind::Id => ("valid-at-hash", Mark::Hash("at_hash"), &SAYS_ACCESS[..]),
    };
    let mut cases = vec![Case::sound(id, Sound::Marked(right))];
    for (id, mark) in opposite.iter().chain(&SAYS_NEITHER) {
        cases.push(Case::flawed(id, Flaw::OtherKind(*mark)));
    }
    cases
}

fn numbered(names: &[String]) -> impl Iterator<Item = (usize, String)> {
    (1..).zip(distinct(names))
}
