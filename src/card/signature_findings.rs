//! Is it signed, what does that cover, and which SDKs agree?

use super::finding::Severity::{Error, Note, Warning};
use super::finding::{Finding, Findings, Topic};
use super::forms::Form;
use super::path::{At, Path};
use super::sdk::{Sdk, SdkVerdict};
use super::signatures::{MAX_SIGNATURES, Signature, SignatureState, Signatures, Unproved};
use super::{AgentCard, Shape};
use crate::jose::{KeySet, KeysError};
use crate::words::listed;

const SIGN_THE_REPAIR: &str = "Sign and serve the repaired Card, on whose bytes the SDKs agree.";

pub fn signature_findings(
    signatures: &Signatures,
    keys: Result<&KeySet, &KeysError>,
) -> Vec<Finding> {
    let mut found = Findings::on(Topic::Signature);
    let (state, at) = (signatures.state(), At::Top.member("signatures"));
    let unusable = match keys {
        Ok(set) => set.skipped.first().filter(|_| set.keys.is_empty()).map(ToString::to_string),
        Err(error) => Some(error.to_string()),
    };
    if let Some(why) = &unusable {
        found.add(
            Error,
            "unreadable_keys",
            &At::Top,
            why,
            "Give the publisher's public keys as a JWKS or PEM.",
        );
    }
    match state {
        SignatureState::Absent if keys.is_ok_and(|set| !set.keys.is_empty()) => found.add(
            Error,
            "signature_absent",
            &At::Top,
            "Keys are given, but the Card has no signature. Go's resolver would take it unverified.",
            "Refuse it: whoever edits a Card can also remove its signatures.",
        ),
        SignatureState::Absent => found.add(
            Note,
            "signature_absent",
            &At::Top,
            "The Card is not signed, so it is only as good as the place that it came from.",
            "Sign it if it is to be passed on by registries or caches.",
        ),
        SignatureState::Unchecked if signatures.count > MAX_SIGNATURES => {
            let message = format!("It has more signatures than the limit of {MAX_SIGNATURES}.");
            found.add(Error, "too_many_signatures", &at, &message, "Keep one for each current key.");
        }
        SignatureState::Unchecked if unusable.is_none() => found.add(
            Warning,
            "signature_unchecked",
            &at,
            "The Card is signed, but no key is given to check that with.",
            "Get the publisher's keys from a source that you trust, not from the Card.",
        ),
        _ => {}
    }
    for (index, signature) in signatures.each.iter().enumerate() {
        on_one(&mut found, signature, state, &at.item(index));
    }
    match signatures.best(&Form::ALL) {
        Some((form, gaps)) => on_gaps(&mut found, form, gaps),
        None if state != SignatureState::Invalid => on_pruning(&mut found, signatures),
        None => {}
    }
    found.finish()
}

fn on_one(found: &mut Findings, signature: &Signature, state: SignatureState, at: &At) {
    let failure = signature.proof.as_ref().err().filter(|why| **why != Unproved::NoKeys);
    if let Some(why) = signature.flaw.clone().or(failure.map(ToString::to_string)) {
        // Beside a valid one, it may be for a key that this reader has yet to get.
        let severity = if state == SignatureState::Invalid { Error } else { Warning };
        let fix = "Do not rely on it. If the Card is yours, sign it again.";
        found.add(
            severity,
            "signature_invalid",
            at,
            &format!("This signature proves nothing. {why}"),
            fix,
        );
    }
    let lacking: Vec<_> =
        ["kid", "typ"].into_iter().filter(|name| signature.header.get(name).is_none()).collect();
    if signature.header.is_object() && !lacking.is_empty() {
        let message = format!("Its header has no {}, which A2A requires.", listed(&lacking, "or"));
        found.add(
            Warning,
            "signature_header",
            at,
            &message,
            "Sign with alg, kid, and a typ of JOSE.",
        );
    }
    if signature.header.get("jku").is_some() {
        let message = "Its jku is not followed, since a forger would name their own keys there.";
        found.add(
            Note,
            "jku_ignored",
            at,
            message,
            "Have clients pin the keys, or that exact URL.",
        );
    }
}

fn on_gaps(found: &mut Findings, form: Form, gaps: &[Path]) {
    for path in gaps {
        let message = format!(
            "No signature covers {path} as it stands, so anyone could have written it. The Card is signed {}.",
            form.manner()
        );
        let fix = "Do not rely on it. If the Card is yours, sign and serve the repaired one.";
        found.list(Error, "unsigned_member", path.clone(), &message, fix);
    }
}

/// What a publisher should know before signing.
fn on_pruning(found: &mut Findings, signatures: &Signatures) {
    if signatures.readings.len() > 1 {
        let message = "The SDKs would sign different bytes for this Card, and refuse each other's signatures.";
        found.add(Note, "signed_differently", &At::Top, message, SIGN_THE_REPAIR);
    }
}

pub fn client_findings(
    card: &AgentCard,
    verdicts: &[SdkVerdict],
    signatures: &Signatures,
) -> Vec<Finding> {
    let mut found = Findings::on(Topic::Clients);
    let is_proved = signatures.best(&Form::ALL).is_some();
    for SdkVerdict { sdk, usable, verifies, unreadable } in verdicts {
        let name = sdk.name();
        if *usable == Some(false) {
            let message = match unreadable {
                Some(path) => format!("The {name} SDK cannot parse {path}."),
                None => format!(
                    "The {name} SDK finds no interface. By default it needs {}.",
                    sdk.needs()
                ),
            };
            let fix =
                "Serve a Card of 1.0's shape that lists such an interface, if the agent has one.";
            let fix = if unreadable.is_some() { "Write it as A2A 1.0 does." } else { fix };
            found.list(
                Warning,
                "sdk_unusable",
                unreadable.clone().unwrap_or_default(),
                &message,
                fix,
            );
        }
        if *sdk == Sdk::JavaScript
            && *verifies == Some(true)
            && !card.schemes().is_empty()
            && card.shape() == Shape::Current
        {
            let message = "The JavaScript SDK verifies this JSON, but not what its resolver turns its security schemes into.";
            let fix = "Give its verifier the Card as it was served.";
            found.add(Note, "sdk_resolver", &At::Top.member("signatures"), message, fix);
        }
        if is_proved && *verifies == Some(false) && unreadable.is_none() {
            let (message, fix) = match signatures.best(&[sdk.form()]) {
                Some(_) => (
                    "refuses the signature's header",
                    "Sign with ES256, RS256 or EdDSA, a kid and a typ.",
                ),
                None => ("reads the Card as other bytes than were signed", SIGN_THE_REPAIR),
            };
            let message = format!("The {name} SDK {message}.");
            found.add(
                Warning,
                "sdk_refuses_signature",
                &At::Top.member("signatures"),
                &message,
                fix,
            );
        }
    }
    found.finish()
}
