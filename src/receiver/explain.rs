//! The sentences for checks that passed or were skipped, and for an acceptance.

use super::checks::{Outcome, Pass, Skip, Timing};
use super::time::{compared, span};
use super::{Algorithms, AudienceClaim, Decision, Step};
use crate::jose::Algorithm;
use crate::words::{listed, quoted, quoted_list, shortened};
use std::fmt;

impl fmt::Display for Pass<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Format => {
                write!(f, "Three base64url segments; header and claims are JSON objects.")
            }
            Self::Kind(Some(statement)) => write!(f, "{statement}."),
            Self::Kind(None) => write!(f, "It says nothing of its kind, and so names no other."),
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
            Self::Audience(AudienceClaim::Aud, name) => {
                write!(f, "aud names this receiver, {}.", quoted(name))
            }
            Self::Audience(AudienceClaim::ClientId, name) => {
                write!(f, "client_id names the expected client, {}.", quoted(name))
            }
            Self::Possession(proof, certificate) => {
                let by_proof = proof.map(|proof| {
                    format!(
                        "The DPoP proof is fresh, signed by the key in cnf.jkt, and made for this \
                         token and for {} at {}.",
                        quoted(&proof.method),
                        quoted(&proof.url)
                    )
                });
                let by_certificate =
                    certificate.then(|| "The certificate is the one in cnf.x5t#S256.".to_owned());
                let sentences: Vec<String> = by_proof.into_iter().chain(by_certificate).collect();
                f.write_str(&sentences.join(" "))
            }
            Self::Scope(required) => write!(f, "It grants {}.", quoted_list(required, "and")),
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
            Self::OtherAlphabet => "A token in another alphabet is decoded, but not verified.",
            Self::DecodeOnly => "The policy only decodes, so anyone could have written the claims.",
            Self::AlgorithmRefused => "Nothing is verified with a refused algorithm.",
            Self::TrustedNone => "The header says none and is believed, so nothing is verified.",
            Self::NoKey => "There is no key to check it with.",
            Self::IssuerWaived => "The issuer is not checked.",
            Self::AudienceWaived => "The audience is not checked.",
            Self::KindWaived => "The kind of token is not checked.",
            Self::PossessionWaived => "No proof of possession is asked for.",
            Self::Unbound => "It is bound to no key, so it works for whoever bears it.",
            Self::UnboundWithProof => {
                "It is bound to no key, so it works for whoever bears it. The proof is ignored."
            }
            Self::NoScopeRequired => "No scope is required.",
        }
    }
}

impl Decision<'_> {
    /// Says what let the token through that a stricter receiver would have looked at.
    pub(super) fn acceptance(&self) -> String {
        let audience = self.facts.unverified_claims().and_then(|claims| claims.get("aud"));
        let mut caveats: Vec<String> = Vec::new();
        for step in Step::AUTHENTICITY {
            let caveat = match (self.outcomes[step], audience) {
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
        let target = match self.outcomes[Step::Audience] {
            Outcome::Passed(Pass::Audience(AudienceClaim::ClientId, _)) => {
                "issued to the expected client"
            }
            _ => "meant for this receiver",
        };
        match caveats.is_empty() {
            true => format!("It is signed by the trusted issuer, in time, and {target}."),
            false => format!("No check refuses it. {}", caveats.join(" ")),
        }
    }

    /// What an acceptance leaves open beyond its [`message`](Self::message), in a sentence.
    pub fn not_checked(&self) -> String {
        let is_skipped = |step| matches!(self.outcomes[step], Outcome::Skipped(_));
        let (proof, certificate) = match self.outcomes[Step::Possession] {
            Outcome::Passed(Pass::Possession(proof, certificate)) => (proof, certificate),
            _ => (None, false),
        };
        let topics = [
            (is_skipped(Step::Kind), "its kind"),
            (is_skipped(Step::Possession), "who sent it (possession)"),
            (proof.is_some_and(|proof| proof.has_nonce), "the proof's nonce"),
            (certificate, "that the certificate came from the TLS handshake"),
            (is_skipped(Step::Scope), "scope"),
            (true, "replay"),
            (true, "revocation"),
        ];
        let open: Vec<&str> = topics.iter().filter(|topic| topic.0).map(|topic| topic.1).collect();
        format!("Not checked: {}.", listed(&open, "and"))
    }
}
