//! The checks. Each compares facts with a policy and returns evidence; none writes a sentence.

use super::facts::{NoKey, Token, Trial};
use super::policy::{Algorithms, Expected, KeySource, Policy};
use super::time::{Lifetime, TimeError};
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
    Algorithm(&'a str, &'a Algorithms),
    Key(&'a Trial, Option<&'a str>),
    Signature(&'a Trial, &'a Jws, Verified),
    Issuer(&'a str),
    Time(Timing),
    Audience(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal<'a> {
    Malformed(&'a FormatError),
    Unsigned(&'a str),
    Unsupported(&'a str),
    NotListed(Algorithm, &'a [Algorithm]),
    FitsNoKey(Algorithm, &'a [Algorithm]),
    NoKey(&'a NoKey, &'a Jws),
    BadSignature(&'a Trial, &'a Jws),
    /// `alg: none`, and yet a signature.
    StraySignature,
    IssuerUnset,
    WrongIssuer(Option<&'a Json>, &'a str),
    Time(TimeError),
    Expired(Timing),
    NotYetValid(Timing),
    AudienceUnset,
    WrongAudience(Option<&'a Json>, &'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skip {
    Unreadable,
    DecodeOnly,
    AlgorithmRefused,
    TrustedNone,
    NoKey,
    IssuerWaived,
    AudienceWaived,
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

/// The algorithm, key and signature checks, each of which needs the one before it.
pub(super) fn check_origin<'a>(token: &'a Token, policy: &'a Policy) -> [Outcome<'a>; 3] {
    if !policy.verify_signature {
        return [Outcome::Skipped(Skip::DecodeOnly); 3];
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
pub(super) fn check_issuer<'a>(claims: &'a Json, expected: &'a Expected) -> Outcome<'a> {
    match expected {
        Expected::Waived => Outcome::Skipped(Skip::IssuerWaived),
        Expected::Unset => Outcome::Failed(Refusal::IssuerUnset),
        Expected::Value(issuer) if claims.text("iss") == Some(issuer) => {
            Outcome::Passed(Pass::Issuer(issuer))
        }
        Expected::Value(issuer) => Outcome::Failed(Refusal::WrongIssuer(claims.get("iss"), issuer)),
    }
}

/// RFC 7519 §4.1.4 and §4.1.5. `exp` is optional there; a token that never expires is refused here.
pub(super) fn check_time(
    lifetime: Result<Lifetime, TimeError>,
    leeway: u32,
    now: f64,
) -> Outcome<'static> {
    let lifetime = match lifetime {
        Ok(lifetime) => lifetime,
        Err(error) => return Outcome::Failed(Refusal::Time(error)),
    };
    let early = lifetime.not_before.map_or(f64::NEG_INFINITY, |start| start - now);
    let timing = Timing { late: now - lifetime.expires, early, leeway: leeway.into() };
    // Expired from the instant `exp`; a leeway forgives up to and including its own length.
    let unexpired = timing.late < 0.0 || leeway > 0 && timing.late <= timing.leeway;
    match (unexpired, timing.early <= timing.leeway) {
        (true, true) => Outcome::Passed(Pass::Time(timing)),
        (true, false) => Outcome::Failed(Refusal::NotYetValid(timing)),
        (false, _) => Outcome::Failed(Refusal::Expired(timing)),
    }
}

/// RFC 7519 §4.1.3, RFC 8725 §3.9.
pub(super) fn check_audience<'a>(claims: &'a Json, expected: &'a Expected) -> Outcome<'a> {
    let audience = match expected {
        Expected::Waived => return Outcome::Skipped(Skip::AudienceWaived),
        Expected::Unset => return Outcome::Failed(Refusal::AudienceUnset),
        Expected::Value(audience) => audience,
    };
    let found = claims.get("aud");
    match names(found).iter().any(|name| name.as_str() == Some(audience)) {
        true => Outcome::Passed(Pass::Audience(audience)),
        false => Outcome::Failed(Refusal::WrongAudience(found, audience)),
    }
}

/// The values of a claim that holds one name or a list of them.
pub(super) fn names(claim: Option<&Json>) -> &[Json] {
    match claim {
        Some(Json::Array(names)) => names,
        Some(name) => std::slice::from_ref(name),
        None => &[],
    }
}
