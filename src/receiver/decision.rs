//! Applying a policy to a token's facts.

use super::checks::{self, Outcome, Pass, Refusal, Skip};
use super::{Facts, Policy, Step};
use crate::evidence::{Check, Status};
use crate::json::Json;
use std::ops::Index;

/// The outcome of every check. Sentences are written only when asked for.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    pub(super) facts: &'a Facts,
    pub(super) outcomes: Outcomes<'a>,
}

/// An outcome for each of [`Step::ALL`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcomes<'a>(pub [Outcome<'a>; Step::ALL.len()]);

impl<'a> Index<Step> for Outcomes<'a> {
    type Output = Outcome<'a>;

    fn index(&self, step: Step) -> &Outcome<'a> {
        &self.0[step as usize]
    }
}

impl Facts {
    /// Runs every check that can run, with the receiver's clock at `now` in Unix seconds.
    pub fn decide<'a>(&'a self, policy: &'a Policy, now: f64) -> Decision<'a> {
        const UNREADABLE: Outcome = Outcome::Skipped(Skip::Unreadable);
        let outcomes = match &self.token {
            Err(error) => Step::ALL.map(|step| match step {
                Step::Format => Outcome::Failed(Refusal::Malformed(error)),
                _ => UNREADABLE,
            }),
            Ok(token) => {
                let [algorithm, key, signature] = checks::check_origin(token, policy);
                Step::ALL.map(|step| match (step, &token.claims) {
                    (Step::Format, _) => checks::check_format(token),
                    (Step::Algorithm, _) => algorithm,
                    (Step::Key, _) => key,
                    (Step::Signature, _) => signature,
                    (_, None) => UNREADABLE,
                    (Step::Kind, Some(claims)) => checks::check_kind(&claims.kinds, policy.kind),
                    (Step::Issuer, Some(claims)) => checks::check_issuer(&claims.json, policy),
                    (Step::Time, Some(claims)) => {
                        checks::check_time(claims.lifetime, policy.leeway, now)
                    }
                    (Step::Audience, Some(claims)) => checks::check_audience(&claims.json, policy),
                    (Step::Possession, Some(claims)) => {
                        checks::check_possession(&claims.possession, policy, now)
                    }
                    (Step::Scope, Some(claims)) => {
                        checks::check_scope(&claims.json, &policy.scopes)
                    }
                })
            }
        };
        Decision { facts: self, outcomes: Outcomes(outcomes) }
    }

    /// Whether the time check alone passes.
    pub fn is_timely(&self, leeway: u32, now: f64) -> bool {
        let outcome = self.lifetime().map(|lifetime| checks::check_time(Ok(lifetime), leeway, now));
        matches!(outcome, Some(Outcome::Passed(_)))
    }
}

impl<'a> Decision<'a> {
    fn refusal(&self) -> Option<(Step, Refusal<'a>)> {
        Step::ALL.into_iter().find_map(|step| match self.outcomes[step] {
            Outcome::Failed(refusal) => Some((step, refusal)),
            _ => None,
        })
    }

    /// Whether no check failed.
    pub fn accepted(&self) -> bool {
        self.refusal().is_none()
    }

    /// The first check that failed.
    pub fn failed_step(&self) -> Option<Step> {
        self.refusal().map(|(step, _)| step)
    }

    /// The stable code of the first failure.
    pub fn reason(&self) -> Option<&'static str> {
        self.refusal().map(|(_, refusal)| refusal.code())
    }

    /// Whether the first failure is only that the receiver has left something out.
    pub fn awaits_input(&self) -> bool {
        self.refusal().is_some_and(|(_, refusal)| refusal.awaits_input())
    }

    /// The claims, only if the token is accepted.
    pub fn claims(&self) -> Option<&'a Json> {
        self.facts.unverified_claims().filter(|_| self.accepted())
    }

    /// `valid`, `invalid` or `unchecked`.
    pub fn signature(&self) -> &'static str {
        match self.outcomes[Step::Signature] {
            Outcome::Passed(Pass::Signature(..)) => "valid",
            Outcome::Failed(_) => "invalid",
            _ => "unchecked",
        }
    }

    /// The first failure, or else what an acceptance rests on.
    pub fn message(&self) -> String {
        match self.refusal() {
            Some((_, refusal)) => refusal.to_string(),
            None => self.acceptance(),
        }
    }

    /// How one check ended.
    pub fn status(&self, step: Step) -> Status {
        match self.outcomes[step] {
            Outcome::Passed(_) => Status::Passed,
            Outcome::Failed(_) => Status::Failed,
            Outcome::Skipped(_) => Status::Skipped,
        }
    }

    /// One check with its evidence.
    pub fn check(&self, step: Step) -> Check {
        let (evidence, fix) = match self.outcomes[step] {
            Outcome::Passed(pass) => (pass.to_string(), None),
            Outcome::Skipped(skip) => (skip.sentence().into(), None),
            Outcome::Failed(refusal) => (refusal.to_string(), Some(refusal.fix())),
        };
        Check { name: step.name(), status: self.status(step), evidence, fix }
    }

    /// Every check, in the order of [`Step::ALL`].
    pub fn checks(&self) -> Vec<Check> {
        Step::ALL.map(|step| self.check(step)).into()
    }
}
