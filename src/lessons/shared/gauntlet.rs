//! A case's way through a lesson's gates, up to the first that refuses it.

use super::Row;
use crate::evidence::{Check, Status};

/// What a check would find: the evidence for a pass, or for a refusal.
pub type Finding = Result<String, String>;

/// The check `name`. One that the policy does not make says what it has missed.
pub fn judged(name: &'static str, is_made: bool, finding: Finding) -> Check {
    let (status, evidence) = match finding {
        Ok(evidence) if is_made => (Status::Passed, evidence),
        Err(evidence) if is_made => (Status::Failed, evidence),
        Ok(_) => (Status::Skipped, "The policy leaves this check out.".into()),
        Err(missed) => (Status::Skipped, format!("Not checked. {missed}")),
    };
    Check::new(name, status, evidence)
}

/// The checks so far, and the code of the one that failed.
#[derive(Default)]
pub struct Gauntlet {
    checks: Vec<Check>,
    reason: Option<&'static str>,
}

impl Gauntlet {
    /// Adds `check`, whose failure has the code `reason`. After a refusal it is not reached.
    pub fn pass(&mut self, check: Check, reason: &'static str) {
        if self.is_over() {
            return self.skip(check.name, "");
        }
        self.reason = (check.status == Status::Failed).then_some(reason);
        self.checks.push(check);
    }

    /// Adds a check that has nothing to examine.
    pub fn skip(&mut self, name: &'static str, why: &str) {
        let why = if self.is_over() { "An earlier check has refused it." } else { why };
        self.checks.push(Check::new(name, Status::Skipped, why.into()));
    }

    /// Whether a check has failed.
    pub fn is_over(&self) -> bool {
        self.reason.is_some()
    }

    /// The row of a case. Its message is that of the failure, or else `acceptance`.
    pub fn row(
        self,
        id: String,
        label: &str,
        legitimate: bool,
        at: f64,
        acceptance: String,
    ) -> Row {
        let Self { checks, reason } = self;
        let failed = checks.iter().find(|check| check.status == Status::Failed);
        let message = failed.map_or(acceptance, |check| check.evidence.clone());
        Row {
            id,
            label: label.into(),
            legitimate,
            at,
            reason,
            message,
            checks,
            badge: None,
            status: None,
            extra: Vec::new(),
        }
    }
}
