//! The report as `trust-lab card` prints it.

use super::{CardReport, Finding, Repair};
use crate::words::shortened;

impl CardReport {
    /// The verdict, the checks, and each finding under its line of the Card.
    pub fn text(&self) -> String {
        let checks = self.checks().into_iter().map(|check| {
            format!("{:7}  {:10}  {}", check.status.name(), check.name, check.evidence)
        });
        let mut parts = vec![format!("{}. {}", self.heading(), self.summary())];
        parts.push(checks.collect::<Vec<_>>().join("\n"));
        for excerpt in self.excerpts().iter().filter(|excerpt| !excerpt.findings.is_empty()) {
            // Output ends up in logs.
            let is_secret =
                excerpt.findings.iter().any(|finding| finding.code == "url_credentials");
            let line =
                (!excerpt.line.is_empty() && !is_secret).then(|| shortened(excerpt.line.trim()));
            let lines = line.into_iter().chain(excerpt.findings.iter().map(finding_text));
            parts.push(lines.collect::<Vec<_>>().join("\n"));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}

fn finding_text(Finding { severity, code, path, message, fix, .. }: &Finding) -> String {
    let place = if path.0.is_empty() { String::new() } else { format!(" at {path}") };
    format!("  {} {code}{place}: {message}\n    Fix: {fix}", severity.name().to_uppercase())
}

impl Repair {
    /// What was changed, and what is left to decide.
    pub fn text(&self) -> String {
        let list = |heading: &str, items: &[String]| match items {
            [] => format!("{heading}: nothing."),
            _ => format!("{heading}:\n- {}", items.join("\n- ")),
        };
        format!(
            "{}\n\n{}",
            list("Changed", &self.changes),
            list("Only you can decide", &self.decisions)
        )
    }
}
