//! The checks. Each compares facts with a policy and returns evidence; none writes a sentence.

use super::facts::Token;
use super::kind::{Says, Statement};
use super::policy::{Algorithms, AudienceClaim, Expected, KeySource, Kind, Policy};
use super::possession::{Missing, Possession, Wrong};
use super::proof::{Proof, Staleness};
use super::scope::granted_scopes;
use super::time::{Lifetime, TimeError, is_unexpired};
use crate::jose::selection::{NoKey, Trial};
use crate::jose::{Algorithm, FormatError, Jws, Verified};
use crate::json::Json;

/// How one check ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome<'a> {
    Passed(Pass<'a>),
    Failed(Refusal<'a>),
    Skipped(Skip),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Pass<'a> {
    Format,
    /// The token's first statement of its kind, if it makes any.
    Kind(Option<&'a Statement>),
    Algorithm(&'a str, &'a Algorithms),
    Key(&'a Trial, Option<&'a str>),
    Signature(&'a Trial, &'a Jws, Verified),
    Issuer(&'a str),
    Time(Timing),
    Audience(AudienceClaim, &'a str),
    /// The DPoP proof, and whether a certificate matched.
    Possession(Option<&'a Proof>, bool),
    Scope(&'a [String]),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal<'a> {
    Malformed(&'a FormatError),
    WrongKind(&'a Statement, Kind),
    Unsigned(&'a str),
    Unsupported(&'a str),
    NotListed(Algorithm, &'a [Algorithm]),
    FitsNoKey(Algorithm, &'a [Algorithm]),
    NoKey(&'a NoKey, &'a Jws),
    BadSignature(&'a Trial, &'a Jws),
    /// `alg: none`, and yet a signature.
    StraySignature,
    IssuerUnset,
    /// Holds all the claims, since others than `iss` and `aud` can show a known cause.
    WrongIssuer(&'a Json, &'a [String]),
    Time(TimeError),
    Expired(Timing),
    NotYetValid(Timing),
    AudienceUnset,
    WrongAudience(&'a Json, AudienceClaim, &'a [String]),
    ProofRequired(&'a Missing),
    BadProof(&'a Wrong),
    StaleProof(Staleness),
    InsufficientScope(&'a Json, &'a [String]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skip {
    Unreadable,
    OtherAlphabet,
    DecodeOnly,
    AlgorithmRefused,
    TrustedNone,
    NoKey,
    IssuerWaived,
    AudienceWaived,
    KindWaived,
    PossessionWaived,
    Unbound,
    UnboundWithProof,
    NoScopeRequired,
}

/// A lifetime against the receiver's clock, in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    /// `now - exp`.
    pub late: f64,
    /// `nbf - now`.
    pub early: f64,
    pub leeway: f64,
}

/// RFC 7519 §7.2.
pub(super) fn check_format(token: &Token) -> Outcome<'_> {
    match &token.flaw {
        Some(flaw) => Outcome::Failed(Refusal::Malformed(flaw)),
        None => Outcome::Passed(Pass::Format),
    }
}

/// RFC 8725 §3.12. A token that says nothing of its kind passes, as workload tokens must.
pub(super) fn check_kind(statements: &[Statement], wanted: Option<Kind>) -> Outcome<'_> {
    let Some(wanted) = wanted else { return Outcome::Skipped(Skip::KindWaived) };
    match statements.iter().find(|statement| statement.says != Says::Is(wanted)) {
        Some(other) => Outcome::Failed(Refusal::WrongKind(other, wanted)),
        None => Outcome::Passed(Pass::Kind(statements.first())),
    }
}

/// The algorithm, key and signature checks, each of which needs the one before it.
pub(super) fn check_origin<'a>(token: &'a Token, policy: &'a Policy) -> [Outcome<'a>; 3] {
    if !policy.verify_signature {
        return [Outcome::Skipped(Skip::DecodeOnly); 3];
    }
    // Its signature would have two spellings.
    if token.flaw == Some(FormatError::StandardAlphabet) {
        return [Outcome::Skipped(Skip::OtherAlphabet); 3];
    }
    let algorithm = check_algorithm(token, &policy.algorithms);
    let [key, signature] = match (algorithm, token.algorithm) {
        (Outcome::Failed(_), _) => [Outcome::Skipped(Skip::AlgorithmRefused); 2],
        (_, Some(_)) => check_key_and_signature(token, policy.keys),
        // RFC 7518 §3.6: the signature of `none` is the empty string.
        (_, None) if token.jws.signature.is_empty() => [Outcome::Skipped(Skip::TrustedNone); 2],
        (_, None) => {
            [Outcome::Skipped(Skip::TrustedNone), Outcome::Failed(Refusal::StraySignature)]
        }
    };
    [algorithm, key, signature]
}

/// RFC 8725 §3.1 and §3.2.
fn check_algorithm<'a>(token: &'a Token, allowed: &'a Algorithms) -> Outcome<'a> {
    let name = token.jws.algorithm_name();
    Outcome::Failed(match (token.algorithm, allowed) {
        (None, Algorithms::Header) if name == "none" => {
            return Outcome::Passed(Pass::Algorithm(name, allowed));
        }
        (None, _) if name.eq_ignore_ascii_case("none") => Refusal::Unsigned(name),
        (None, _) => Refusal::Unsupported(name),
        (Some(algorithm), Algorithms::Only(list)) if !list.contains(&algorithm) => {
            Refusal::NotListed(algorithm, list)
        }
        // With no key at all, the key check has the better explanation.
        (Some(algorithm), Algorithms::FitKeys)
            if !token.fitting.is_empty() && !token.fitting.contains(&algorithm) =>
        {
            Refusal::FitsNoKey(algorithm, &token.fitting)
        }
        (Some(_), _) => return Outcome::Passed(Pass::Algorithm(name, allowed)),
    })
}

/// RFC 7515 §5.2 and §6.
fn check_key_and_signature(token: &Token, source: KeySource) -> [Outcome<'_>; 2] {
    let (search, url) = match (&token.jku, source) {
        (Some(search), KeySource::Jku) => (search, token.jws.header.text("jku")),
        _ => (&token.pinned, None),
    };
    let trial = match search {
        Ok(trial) => trial,
        Err(why) => {
            return [
                Outcome::Failed(Refusal::NoKey(why, &token.jws)),
                Outcome::Skipped(Skip::NoKey),
            ];
        }
    };
    let signature = match trial.signature {
        Ok(verified) => Outcome::Passed(Pass::Signature(trial, &token.jws, verified)),
        Err(_) => Outcome::Failed(Refusal::BadSignature(trial, &token.jws)),
    };
    [Outcome::Passed(Pass::Key(trial, url)), signature]
}

/// RFC 7519 §4.1.1, RFC 8725 §3.8.
pub(super) fn check_issuer<'a>(claims: &'a Json, policy: &'a Policy) -> Outcome<'a> {
    let trusted = match &policy.issuer {
        Expected::Waived => return Outcome::Skipped(Skip::IssuerWaived),
        Expected::Unset => return Outcome::Failed(Refusal::IssuerUnset),
        Expected::OneOf(trusted) => trusted,
    };
    match trusted.iter().find(|issuer| claims.text("iss") == Some(issuer)) {
        Some(issuer) => Outcome::Passed(Pass::Issuer(issuer)),
        None => Outcome::Failed(Refusal::WrongIssuer(claims, trusted)),
    }
}

/// RFC 7519 §4.1.4 and §4.1.5. `exp` is optional there; a token that never expires is refused here.
pub(super) fn check_time(
    lifetime: Result<Lifetime, TimeError>,
    leeway: u32,
    now: f64,
) -> Outcome<'static> {
    let lifetime = match lifetime.and_then(|lifetime| lifetime.beside(now)) {
        Ok(lifetime) => lifetime,
        Err(error) => return Outcome::Failed(Refusal::Time(error)),
    };
    let early = lifetime.not_before.map_or(f64::NEG_INFINITY, |start| start - now);
    let timing = Timing { late: now - lifetime.expires, early, leeway: leeway.into() };
    match (is_unexpired(timing.late, timing.leeway), timing.early <= timing.leeway) {
        (true, true) => Outcome::Passed(Pass::Time(timing)),
        (true, false) => Outcome::Failed(Refusal::NotYetValid(timing)),
        (false, _) => Outcome::Failed(Refusal::Expired(timing)),
    }
}

/// RFC 7519 §4.1.3, RFC 8725 §3.9.
pub(super) fn check_audience<'a>(claims: &'a Json, policy: &'a Policy) -> Outcome<'a> {
    let own = match &policy.audience {
        Expected::Waived => return Outcome::Skipped(Skip::AudienceWaived),
        Expected::Unset => return Outcome::Failed(Refusal::AudienceUnset),
        Expected::OneOf(own) => own,
    };
    let claim = policy.audience_claim;
    let found = match (claim, claims.get(claim.name())) {
        (AudienceClaim::ClientId, Some(Json::Array(_))) => &[],
        (_, value) => names(value),
    };
    match own.iter().find(|own| found.iter().any(|name| name.as_str() == Some(own))) {
        Some(audience) => Outcome::Passed(Pass::Audience(claim, audience)),
        None => Outcome::Failed(Refusal::WrongAudience(claims, claim, own)),
    }
}

/// RFC 9449 §7, RFC 8705 §3.
pub(super) fn check_possession<'a>(
    shown: &'a Possession,
    policy: &Policy,
    now: f64,
) -> Outcome<'a> {
    match shown {
        _ if !policy.verify_possession => Outcome::Skipped(Skip::PossessionWaived),
        Possession::Unbound { with_proof: false } => Outcome::Skipped(Skip::Unbound),
        Possession::Unbound { with_proof: true } => Outcome::Skipped(Skip::UnboundWithProof),
        Possession::Missing(missing) => Outcome::Failed(Refusal::ProofRequired(missing)),
        Possession::Wrong(wrong) => Outcome::Failed(Refusal::BadProof(wrong)),
        Possession::Shown { proof, certificate } => {
            match proof.as_ref().map_or(Ok(()), |proof| proof.check_fresh(policy.leeway, now)) {
                Ok(()) => Outcome::Passed(Pass::Possession(proof.as_deref(), *certificate)),
                Err(staleness) => Outcome::Failed(Refusal::StaleProof(staleness)),
            }
        }
    }
}

/// RFC 6750 §3.1.
pub(super) fn check_scope<'a>(claims: &'a Json, required: &'a [String]) -> Outcome<'a> {
    if required.is_empty() {
        return Outcome::Skipped(Skip::NoScopeRequired);
    }
    match missing_scopes(claims, required).next() {
        None => Outcome::Passed(Pass::Scope(required)),
        Some(_) => Outcome::Failed(Refusal::InsufficientScope(claims, required)),
    }
}

pub(super) fn missing_scopes<'a>(
    claims: &'a Json,
    required: &'a [String],
) -> impl Iterator<Item = &'a String> {
    required.iter().filter(|scope| !granted_scopes(claims).any(|granted| granted == *scope))
}

/// The values of a claim that holds one name or a list of them.
pub(super) fn names(claim: Option<&Json>) -> &[Json] {
    match claim {
        Some(Json::Array(names)) => names,
        Some(name) => std::slice::from_ref(name),
        None => &[],
    }
}
