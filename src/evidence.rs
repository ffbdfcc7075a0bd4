//! What every verdict is explained with: its checks.

use crate::json::Json;

/// How a check ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It ran and found nothing wrong.
    Passed,
    /// It ran and refuses the request.
    Failed,
    /// It did not run: the policy leaves it out, or an earlier check left it nothing to examine.
    Skipped,
}

impl Status {
    /// The name used in the API and shown to readers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
        }
    }
}

/// One check, as a reader sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// What was checked, in lower case: `signature`.
    pub name: &'static str,
    /// How it ended.
    pub status: Status,
    /// What was compared with what, in whole sentences.
    pub evidence: String,
    /// What to do about a failure.
    pub fix: Option<&'static str>,
}

impl Check {
    /// A check with no fix to suggest.
    pub fn new(name: &'static str, status: Status, evidence: String) -> Self {
        Self { name, status, evidence, fix: None }
    }

    /// The check as the API returns it.
    pub fn to_json(&self) -> Json {
        Json::object(vec![
            ("name", self.name.into()),
            ("status", self.status.name().into()),
            ("evidence", self.evidence.as_str().into()),
            ("fix", self.fix.into()),
        ])
    }
}

/// How a whole examination ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Everything that was to be tried was, and was sound.
    Passed,
    /// Something is wrong.
    Failed,
    /// Nothing was seen to be wrong, but something could not be told.
    Undecided,
}

impl Outcome {
    /// Its name in the JSON report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Undecided => "undecided",
        }
    }
}
