//! What a reader should know about their token and keys, although it decides nothing.

use super::checks::{Outcome, Pass};
use super::mismatch::KEYCLOAK_AUDIENCE;
use super::refusal::{FOR_GRAPH, is_for_graph};
use super::{AudienceClaim, Decision, Keyring, Kind, Policy, Step};
use crate::evidence::Status;
use crate::jose::KeySet;
use crate::words::listed;

/// Header members that offer a key of the token's own choosing (RFC 8725 §3.10).
const SELF_DECLARED_KEYS: [&str; 4] = ["jku", "jwk", "x5u", "x5c"];

/// Why the reader's keys did not serve, so that they do not go looking for others.
pub(super) fn key_advice(decision: &Decision<'_>, keys: &Keyring) -> Option<String> {
    let jws = decision.facts.jws()?;
    if !matches!(decision.failed_step()?, Step::Algorithm | Step::Key | Step::Signature) {
        return None;
    }
    let skipped = || {
        let set =
            keys.set().ok().filter(|_| decision.status(Step::Signature) == Status::Skipped)?;
        set.skipped_key(jws.header.text("kid")?).map(ToString::to_string)
    };
    keys.other_reading(jws).or_else(skipped)
}

pub(super) fn remarks(decision: &Decision<'_>, keys: &Keyring, policy: &Policy) -> Vec<String> {
    let mut remarks = about_token(decision, policy);
    remarks.extend(keys.set().map(about_keys).unwrap_or_default());
    if policy.leeway > 60 {
        remarks.push("A leeway above 60 s is more than clock skew needs.".into());
    }
    remarks
}

fn about_token(decision: &Decision<'_>, policy: &Policy) -> Vec<String> {
    let facts = decision.facts;
    let has_claim =
        |name| facts.unverified_claims().is_some_and(|claims| claims.get(name).is_some());
    let passed = |step| match decision.outcomes[step] {
        Outcome::Passed(pass) => Some(pass),
        _ => None,
    };
    let audience = |wanted: fn(AudienceClaim, &str) -> bool| matches!(passed(Step::Audience), Some(Pass::Audience(claim, name)) if wanted(claim, name));
    let applicable = [
        (
            facts.jws().is_some_and(is_for_graph)
                && decision.status(Step::Signature) == Status::Skipped,
            FOR_GRAPH,
        ),
        (
            policy.kind == Some(Kind::Access) && passed(Step::Kind).is_some() && has_claim("nonce"),
            "It has a nonce, as ID tokens do. Some access tokens carry one too, so make sure that \
             this is the access_token of the issuer's response.",
        ),
        (
            audience(|claim, name| claim == AudienceClaim::Aud && name == KEYCLOAK_AUDIENCE),
            "In Keycloak nearly every token has the audience account. Give your agent an audience \
             of its own, with an audience mapper.",
        ),
        (
            audience(|claim, _| claim == AudienceClaim::ClientId) && policy.scopes.is_empty(),
            "client_id names the caller, not your agent. Require a scope of your own API too, or \
             that client's tokens for any other API get in.",
        ),
        (
            matches!(passed(Step::Possession), Some(Pass::Possession(Some(_), _))),
            "One check cannot see a replay. Your agent must remember each proof's jti while it is \
             fresh, and refuse it the second time.",
        ),
    ];
    let mut remarks: Vec<String> =
        applicable.iter().filter(|(applies, _)| *applies).map(|(_, text)| (*text).into()).collect();

    let is_offered = |name: &&str| facts.header().is_some_and(|header| header.get(name).is_some());
    let offered: Vec<&str> = SELF_DECLARED_KEYS.into_iter().filter(is_offered).collect();
    if !offered.is_empty() {
        let names = listed(&offered, "and");
        remarks.push(format!("The header offers a key of its own in {names}. It is never used."));
    }
    remarks
}

fn about_keys(keys: &KeySet) -> Vec<String> {
    const MOST_SKIPPED: usize = 5;
    let mut remarks = Vec::new();
    if keys.had_private {
        remarks.push("You gave a private key. Only its public half is used.".into());
    }
    remarks.extend(keys.skipped.iter().take(MOST_SKIPPED).map(ToString::to_string));
    if let more @ 1.. = keys.skipped.len().saturating_sub(MOST_SKIPPED) {
        remarks.push(format!("{more} more keys are skipped."));
    }
    remarks
}
