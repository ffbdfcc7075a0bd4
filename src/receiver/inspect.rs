//! Checking a reader's own token: pasted text in, one verdict with every check out.

use super::remarks::{key_advice, remarks};
use super::{Facts, Keyring, Policy, Presentation, Step};
use crate::evidence::{Check, Status};
use crate::jose::{Algorithm, AuthScheme, FormatError, Found, KeyKind, Paste, Suite, request_in};
use crate::json::Json;
use crate::urls::UrlParser;
use crate::words::{listed, quoted};

/// Anything longer where a token is sent may be a live one, which no message repeats.
const LONGEST_PLACEHOLDER: usize = 15;

const MISREAD_SECRET: &str = "The signature does not match the shared secret as it is given.";

/// A token and what came with it, as a reader pasted them. Text that is empty was not given.
#[derive(Clone, Copy, Default)]
pub struct Pasted<'a> {
    /// Text that holds the token. It may be a whole request, with its proof, method and URL.
    pub token: &'a str,
    /// Which token to check, if the text holds several.
    pub chosen: Option<&'a str>,
    /// Text that holds a DPoP proof.
    pub proof: &'a str,
    /// The request's method.
    pub method: &'a str,
    /// The request's URL.
    pub url: &'a str,
    /// The client's certificate.
    pub certificate: &'a str,
}

/// The answer to a [`Question`](super::Question).
#[derive(Clone, Debug)]
pub struct Inspection {
    /// The stable code of the first failure; none on acceptance.
    pub reason: Option<&'static str>,
    /// Whether that failure is only that the reader has yet to give or choose something.
    pub awaits_input: bool,
    /// The verdict in a sentence or two.
    pub message: String,
    /// `valid`, `invalid` or `unchecked`.
    pub signature: &'static str,
    /// Every check.
    pub checks: Vec<Check>,
    /// The checks that failed.
    failed: Vec<Step>,
    /// What is worth knowing but decides nothing.
    pub remarks: Vec<String>,
    /// The tokens in the text. With several, none is checked until one is chosen.
    pub found: Vec<Found>,
    /// The token that was checked, and its facts.
    pub checked: Option<(String, Facts)>,
}

/// Which of a receiver's rarer inputs bear on a verdict, so that a form can show only those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// The token is signed with a shared secret.
    pub secret: bool,
    /// The token is bound to a key or certificate.
    pub proof: bool,
    /// It fails on kind, time or scope, or has a `client_id` where `aud` is looked for.
    pub rules: bool,
}

impl Inspection {
    /// Checks the one token that was pasted, or the chosen one of several.
    pub fn new(
        pasted: Pasted<'_>,
        keys: &Keyring,
        policy: &Policy,
        now: f64,
        parser: UrlParser,
    ) -> Self {
        let paste = match Paste::read(pasted.token) {
            Ok(paste) => paste,
            Err(error) => return Self::unreadable(error, keys, policy, now),
        };
        let is_chosen =
            |one: &&Found| paste.tokens.len() == 1 || Some(&*one.token) == pasted.chosen;
        let Some(one) = paste.tokens.iter().find(is_chosen) else {
            return Self::several(paste.tokens);
        };
        let sent = pasted.presentation(one, paste.proofs);
        let facts = Facts::gather_in(Suite::ALL, &one.token, keys.set()).presented(&sent, parser);
        let mut inspection = Self::of(one.token.clone(), facts, keys, policy, now);
        if let Some(place) = &one.place {
            inspection.remarks.insert(0, format!("The token checked is the one {place}."));
        }
        Self { found: paste.tokens, ..inspection }
    }

    fn unreadable(error: FormatError, keys: &Keyring, policy: &Policy, now: f64) -> Self {
        Self::of(String::new(), Facts { token: Err(error), suite: Suite::ALL }, keys, policy, now)
    }

    fn of(token: String, facts: Facts, keys: &Keyring, policy: &Policy, now: f64) -> Self {
        let decision = facts.decide(policy, now);
        let addition = match decision.failed_step() {
            None => Some(decision.not_checked()),
            Some(_) => key_advice(&decision, keys),
        };
        let (mut message, mut checks) = (decision.message(), decision.checks());
        // A secret that matches in another reading shows that the token was not changed.
        if decision.status(Step::Signature) == Status::Failed
            && let Some(reading) = facts.jws().and_then(|jws| keys.other_reading(jws))
            && let Some(check) = checks.iter_mut().find(|one| one.name == Step::Signature.name())
        {
            check.evidence = format!("{MISREAD_SECRET} {reading}");
            check.fix = Some("Read the secret exactly as the issuer does.");
            if decision.failed_step() == Some(Step::Signature) {
                message = MISREAD_SECRET.into();
            }
        }
        if let Some(addition) = addition.filter(|addition| !message.contains(addition)) {
            message = format!("{message} {addition}");
        }
        let has_failed = |step: &Step| decision.status(*step) == Status::Failed;
        Self {
            reason: decision.reason(),
            awaits_input: decision.awaits_input(),
            message,
            signature: decision.signature(),
            checks,
            failed: Step::ALL.into_iter().filter(has_failed).collect(),
            remarks: remarks(&decision, keys, policy),
            found: Vec::new(),
            checked: Some((token, facts)),
        }
    }

    fn several(found: Vec<Found>) -> Self {
        let message = match found.iter().find(|one| !one.is_jwt && one.is_sent()) {
            Some(Found { token, place: Some(place), .. }) => format!(
                "The token {place} is {}. The text holds another, which is not judged in its \
                 place. Choose one.",
                match token.len() {
                    0 => "missing".into(),
                    1..=LONGEST_PLACEHOLDER => format!("{}, not a whole JWT", quoted(token)),
                    _ => "opaque or cut off, not a whole JWT".to_owned(),
                }
            ),
            _ => {
                let names: Vec<&str> = found.iter().filter_map(Found::name).take(8).collect();
                let names = match names.is_empty() {
                    true => String::new(),
                    false => format!(" ({})", names.join(", ")),
                };
                format!("The text holds {} tokens{names}. Choose one.", found.len())
            }
        };
        let places = found.iter().filter_map(|one| one.place.as_ref()).take(8);
        let places: Vec<String> = places.map(|place| format!("one {place}")).collect();
        Self {
            reason: Some("several_tokens"),
            awaits_input: true,
            checks: vec![Check::new(Step::Format.name(), Status::Failed, message.clone())],
            failed: vec![Step::Format],
            message,
            signature: "unchecked",
            remarks: match places.is_empty() {
                true => Vec::new(),
                false => vec![format!("Among them: {}.", listed(&places, "and"))],
            },
            found,
            checked: None,
        }
    }

    /// What else the reader may have to give.
    pub fn needs(&self) -> Needs {
        let facts = self.checked.as_ref().map(|(_, facts)| facts);
        let algorithm = facts.and_then(|facts| Algorithm::named(facts.jws()?.algorithm_name()));
        let has = |name| facts.and_then(|facts| facts.unverified_claims()?.get(name)).is_some();
        let failed = |step| self.failed.contains(&step);
        Needs {
            secret: algorithm.is_some_and(|algorithm| algorithm.key_kind() == KeyKind::Secret)
                && !failed(Step::Kind),
            proof: has("cnf"),
            rules: [Step::Kind, Step::Time, Step::Scope].into_iter().any(failed)
                || failed(Step::Audience) && has("client_id") && !has("aud"),
        }
    }

    /// The result of `checkToken`.
    pub fn to_json(&self) -> Json {
        let facts = self.checked.as_ref().map(|(_, facts)| facts);
        let mut result = Json::object(vec![
            ("accepted", self.reason.is_none().into()),
            ("reason", self.reason.into()),
            ("incomplete", self.awaits_input.into()),
            ("message", self.message.as_str().into()),
            ("signature", self.signature.into()),
            ("checks", self.checks.iter().map(Check::to_json).collect()),
            ("remarks", self.remarks.iter().map(|remark| remark.as_str().into()).collect()),
            ("header", facts.and_then(Facts::header).map(Json::lossless).into()),
            ("claims", facts.and_then(Facts::unverified_claims).map(Json::lossless).into()),
        ]);
        if facts.is_none() {
            let candidate = |one: &Found| {
                Json::object(vec![
                    ("name", one.name().into()),
                    ("token", one.token.as_str().into()),
                ])
            };
            result.set("candidates", self.found.iter().map(candidate).collect());
        }
        result
    }
}

impl Pasted<'_> {
    /// What the reader gave in a field of its own comes before what the token's text holds.
    fn presentation(self, token: &Found, proofs_in_text: Vec<String>) -> Presentation {
        let has_proof_header = !proofs_in_text.is_empty();
        let proofs = match self.proof.trim() {
            "" => proofs_in_text,
            text => Paste::proofs_in(text),
        };
        let request = if proofs.is_empty() { None } else { request_in(self.token) };
        let is_request = request.is_some() || self.token.trim().starts_with("http");
        let scheme = match () {
            () if is_request => token.scheme().or(Some(AuthScheme::Bearer)),
            () if has_proof_header => token.scheme_among_headers(),
            () => token.scheme(),
        };
        let (method, url) = request.unwrap_or_default();
        let given_or = |given: &str, in_text: String| match given.trim() {
            "" => in_text,
            given => given.to_owned(),
        };
        Presentation {
            scheme,
            proofs,
            method: given_or(self.method, method).to_ascii_uppercase(),
            url: given_or(self.url, url),
            certificate: self.certificate.into(),
        }
    }
}
