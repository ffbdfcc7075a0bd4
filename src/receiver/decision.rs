//! Applying a policy to a token's facts.

use super::checks::{self, Outcome, Pass, Refusal, Skip};
use super::{Facts, Policy};
use crate::evidence::{Check, Status};
use crate::json::Json;

/// The checks in order. The first to fail gives the reason.
pub const CHECKS: [&str; 7] =
    ["format", "algorithm", "key", "signature", "issuer", "time", "audience"];

/// The outcome of every check. Sentences are written only when asked for.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    facts: &'a Facts,
    outcomes: [Outcome<'a>; 7],
}

impl Facts {
    /// Runs every check that can run, with the receiver's clock at `now` in Unix seconds.
    pub fn decide<'a>(&'a self, policy: &'a Policy, now: f64) -> Decision<'a> {
        let mut outcomes = [Outcome::Skipped(Skip::Unreadable); 7];
        match &self.token {
            Err(error) => outcomes[0] = Outcome::Failed(Refusal::Malformed(error)),
            Ok(token) => {
                outcomes[0] = checks::check_format(token);
                outcomes[1..4].copy_from_slice(&checks::check_origin(token, policy));
                if let (Some(claims), Some(lifetime)) = (&token.claims, token.lifetime) {
                    outcomes[4] = checks::check_issuer(claims, &policy.issuer);
                    outcomes[5] = checks::check_time(lifetime, policy.leeway, now);
                    outcomes[6] = checks::check_audience(claims, &policy.audience);
                }
            }
        }
        Decision { facts: self, outcomes }
    }

    /// Whether the time check alone passes.
    pub fn is_timely(&self, leeway: u32, now: f64) -> bool {
        let outcome = self.lifetime().map(|lifetime| checks::check_time(Ok(lifetime), leeway, now));
        matches!(outcome, Some(Outcome::Passed(_)))
    }
}

impl<'a> Decision<'a> {
    fn refusal(&self) -> Option<Refusal<'a>> {
        self.outcomes.iter().find_map(|outcome| match outcome {
            Outcome::Failed(refusal) => Some(*refusal),
            _ => None,
        })
    }

    /// Whether no check failed.
    pub fn accepted(&self) -> bool {
        self.refusal().is_none()
    }

    /// The stable code of the first failure.
    pub fn reason(&self) -> Option<&'static str> {
        self.refusal().map(|refusal| refusal.code())
    }

    /// The claims, only if the token is accepted.
    pub fn claims(&self) -> Option<&'a Json> {
        self.facts.unverified_claims().filter(|_| self.accepted())
    }

    /// `valid`, `invalid` or `unchecked`.
    pub fn signature(&self) -> &'static str {
        match self.outcomes[3] {
            Outcome::Passed(Pass::Signature(..)) => "valid",
            Outcome::Failed(_) => "invalid",
            _ => "unchecked",
        }
    }

    /// The first failure, or else what an acceptance rests on.
    pub fn message(&self) -> String {
        match self.refusal() {
            Some(refusal) => refusal.to_string(),
            None => super::explain::acceptance(&self.outcomes, self.facts),
        }
    }

    /// Every check with its evidence, in the order of [`CHECKS`].
    pub fn checks(&self) -> Vec<Check> {
        let check = |(name, outcome): (&&'static str, &Outcome<'_>)| match outcome {
            Outcome::Passed(pass) => Check::new(name, Status::Passed, pass.to_string()),
            Outcome::Skipped(skip) => Check::new(name, Status::Skipped, skip.sentence().into()),
            Outcome::Failed(refusal) => Check {
                fix: Some(refusal.fix()),
                ..Check::new(name, Status::Failed, refusal.to_string())
            },
        };
        CHECKS.iter().zip(&self.outcomes).map(check).collect()
    }
}
