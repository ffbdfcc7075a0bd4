//! One authenticated request to the registry, and the evidence that it gathers.

use super::endpoint::Finding;
use super::{Reason, Refusal};
use crate::evidence::{Check, Status};
use std::fmt::Display;

/// The names of the registry's checks, in the order that a publication meets them.
pub mod stage {
    /// Who asks, and whether the agent is theirs.
    pub const CLAIM: &str = "claim";
    /// What the endpoint URL says.
    pub const URL: &str = "url";
    /// Whether the challenge is fresh.
    pub const CHALLENGE: &str = "challenge";
    /// Where the name leads.
    pub const ADDRESS: &str = "address";
    /// Whether the origin itself answered.
    pub const REDIRECT: &str = "redirect";
    /// Whether the answer is the proof.
    pub const PROOF: &str = "proof";
    /// What a release fixes, and its state.
    pub const RELEASE: &str = "release";
    /// Whether a Card predates proof.
    pub const LEGACY: &str = "legacy";
}

/// Who asks and when. The registry adds each check that it makes.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// The principal that the Gateway authenticated.
    pub principal: &'a str,
    /// The time, in seconds.
    pub now: f64,
    /// The checks so far, each named after a [`stage`].
    pub checks: Vec<Check>,
}

impl<'a> Request<'a> {
    /// A request with no checks yet.
    pub fn new(principal: &'a str, now: f64) -> Self {
        Self { principal, now, checks: Vec::new() }
    }

    pub(super) fn check(&mut self, stage: &'static str, finding: Finding) -> Result<(), Refusal> {
        let evidence = finding.map_err(|refusal| self.refuse(stage, refusal))?;
        self.pass(stage, evidence);
        Ok(())
    }

    pub(super) fn pass(&mut self, stage: &'static str, evidence: String) {
        self.checks.push(Check::new(stage, Status::Passed, evidence));
    }

    pub(super) fn skip(&mut self, stage: &'static str, evidence: String) {
        self.checks.push(Check::new(stage, Status::Skipped, evidence));
    }

    pub(super) fn refuse(&mut self, stage: &'static str, refusal: Refusal) -> Refusal {
        self.checks.push(refusal.to_check(stage));
        refusal
    }

    pub(super) fn missing(&mut self, stage: &'static str, what: &dyn Display) -> Refusal {
        self.refuse(stage, Reason::NotFound.because(format!("The registry has no {what}.")))
    }
}
