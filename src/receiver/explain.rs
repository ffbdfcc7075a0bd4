//! The sentences for checks that passed or were skipped, and for an acceptance.

use super::checks::{Outcome, Pass, Skip, Timing};
use super::time::{compared, span};
use super::{Algorithms, Facts};
use crate::evidence::{quoted, shortened};
use crate::jose::Algorithm;
use std::fmt;

impl fmt::Display for Pass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Format => {
                write!(f, "Three base64url segments; header and claims are JSON objects.")
            }
            Self::Algorithm(name, Algorithms::Only(list)) => {
                write!(f, "{name} is on the list: {}.", Algorithm::list(list, "and"))
            }
            Self::Algorithm(name, Algorithms::FitKeys) => {
                write!(f, "{name} is supported, and only a key of its own kind can serve it.")
            }
            Self::Algorithm(name, Algorithms::Header) => {
                write!(f, "The header says {name}, and the policy takes its word.")
            }
            Self::Key(trial, Some(url)) => {
                write!(f, "The {} came from the token's own jku, {}.", trial.key, shortened(url))
            }
            Self::Key(trial, None) if trial.candidates > 1 => {
                write!(f, "{} of the pinned keys fit the token.", trial.candidates)
            }
            Self::Key(trial, None) => write!(f, "The {} is pinned, and fits the token.", trial.key),
            Self::Signature(trial, jws, _) => write!(
                f,
                "The {} verifies the {} bytes of header and claims.",
                trial.key,
                jws.signing_input().len()
            ),
            Self::Issuer(issuer) => write!(f, "iss is {}, the trusted issuer.", quoted(issuer)),
            Self::Time(timing) => match timing.forgiven() {
                Some(sentence) => f.write_str(&sentence),
                None => write!(f, "It expires in {}.", span(-timing.late)),
            },
            Self::Audience(audience) => write!(f, "aud names this receiver, {}.", quoted(audience)),
        }
    }
}

impl Timing {
    /// What the leeway forgave, if a passing token needed it.
    fn forgiven(self) -> Option<String> {
        let (what, by) = match self {
            _ if self.late >= 0.0 => (format!("It expired {} ago", span(self.late)), self.late),
            _ if self.early > 0.0 => (format!("It is {} early", span(self.early)), self.early),
            _ => return None,
        };
        let boundary = match by == self.leeway {
            true => " That is the exact boundary, where many libraries already refuse.",
            false => "",
        };
        Some(format!("{what}, which the leeway forgives: {}.{boundary}", compared(by, self.leeway)))
    }
}

impl Skip {
    pub(super) fn sentence(self) -> &'static str {
        match self {
            Self::Unreadable => "There is nothing readable to check.",
            Self::DecodeOnly => "The policy only decodes, so anyone could have written the claims.",
            Self::AlgorithmRefused => "Nothing is verified with a refused algorithm.",
            Self::TrustedNone => "The header says none and is believed, so nothing is verified.",
            Self::NoKey => "There is no key to check it with.",
            Self::IssuerWaived => "The issuer is not checked.",
            Self::AudienceWaived => "The audience is not checked.",
        }
    }
}

/// Says what let the token through that a stricter receiver would have looked at.
pub(super) fn acceptance(outcomes: &[Outcome<'_>], facts: &Facts) -> String {
    let audience = facts.unverified_claims().and_then(|claims| claims.get("aud"));
    let mut caveats: Vec<String> = Vec::new();
    for outcome in outcomes {
        let caveat = match (outcome, audience) {
            (Outcome::Skipped(Skip::AudienceWaived), Some(audience)) => {
                format!("Its audience, {}, is not checked.", shortened(&audience.to_string()))
            }
            (Outcome::Skipped(skip), _) => skip.sentence().into(),
            (Outcome::Passed(pass @ Pass::Key(_, Some(_))), _) => pass.to_string(),
            (Outcome::Passed(Pass::Time(timing)), _) => timing.forgiven().unwrap_or_default(),
            _ => continue,
        };
        if !caveat.is_empty() && caveats.last() != Some(&caveat) {
            caveats.push(caveat);
        }
    }
    match caveats.is_empty() {
        true => "It is signed by the trusted issuer, in time, and meant for this receiver.".into(),
        false => format!("No check refuses it. {}", caveats.join(" ")),
    }
}
