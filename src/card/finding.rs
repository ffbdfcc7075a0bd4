//! What the checker has to say about one place in a Card.

use super::path::{At, Path};
use crate::json::Json;

/// The most findings of one kind that are listed.
pub(super) const MOST_ALIKE: usize = 50;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The Card fails.
    Error,
    /// It passes, but its author should look.
    Warning,
    /// Worth knowing.
    Note,
}

impl Severity {
    /// Its name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// The question that a finding answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Is it valid?
    Form,
    /// Is it safe to publish?
    Safety,
    /// Is it signed, and what does that cover?
    Signature,
    /// Who can use it?
    Clients,
}

/// One thing that is wrong with a Card, or worth knowing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// A stable code.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// The question that it answers.
    pub topic: Topic,
    /// Where it is. A missing member has the path that it should have.
    pub path: Path,
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub fix: String,
}

impl Finding {
    pub(super) fn to_json(&self) -> Json {
        Json::object(vec![
            ("code", self.code.into()),
            ("severity", self.severity.name().into()),
            ("path", self.path.to_string().into()),
            ("message", self.message.as_str().into()),
            ("fix", self.fix.as_str().into()),
        ])
    }
}

/// The findings on one topic, as they are gathered.
pub(super) struct Findings {
    topic: Topic,
    listed: Vec<Finding>,
    counts: Vec<((&'static str, Severity), usize)>,
}

impl Findings {
    pub fn on(topic: Topic) -> Self {
        Self { topic, listed: Vec::new(), counts: Vec::new() }
    }

    pub fn add(
        &mut self,
        severity: Severity,
        code: &'static str,
        at: &At,
        message: &str,
        fix: &str,
    ) {
        if self.count(code, severity) <= MOST_ALIKE {
            self.list(severity, code, at.path(), message, fix);
        }
    }

    /// Like [`add`](Self::add), for a path from a list that is already bounded.
    pub fn list(
        &mut self,
        severity: Severity,
        code: &'static str,
        path: Path,
        message: &str,
        fix: &str,
    ) {
        let (topic, message, fix) = (self.topic, message.into(), fix.into());
        self.listed.push(Finding { code, severity, topic, path, message, fix });
    }

    fn count(&mut self, code: &'static str, severity: Severity) -> usize {
        let place = self.counts.iter().position(|(kind, _)| *kind == (code, severity));
        let place = place.unwrap_or_else(|| {
            self.counts.push(((code, severity), 0));
            self.counts.len() - 1
        });
        self.counts[place].1 += 1;
        self.counts[place].1
    }

    pub fn finish(mut self) -> Vec<Finding> {
        for ((code, _), count) in std::mem::take(&mut self.counts) {
            if count > MOST_ALIKE {
                let message =
                    format!("{} more of the kind {code} are not listed.", count - MOST_ALIKE);
                self.list(
                    Severity::Note,
                    "more_findings",
                    Path::default(),
                    &message,
                    "Mend these, and check again.",
                );
            }
        }
        self.listed
    }
}
