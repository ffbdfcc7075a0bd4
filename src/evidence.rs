//! What every verdict is explained with: checks, and the words that their sentences share.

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

/// Someone else's text inside a sentence: quoted, escaped, and cut when long.
pub fn quoted(text: &str) -> String {
    shortened(&Json::from(text).to_string())
}

/// Text cut to a length that fits in a sentence.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((cut, _)) => format!("{}…", text.split_at(cut).0),
        None => text.to_owned(),
    }
}

/// `a, b and c`, with `last` as the final joining word.
pub fn listed(items: &[impl AsRef<str>], last: &str) -> String {
    match items.iter().map(AsRef::as_ref).collect::<Vec<_>>().split_last() {
        Some((end, [])) => (*end).to_owned(),
        Some((end, start)) => format!("{} {last} {end}", start.join(", ")),
        None => String::new(),
    }
}

/// [`listed`] for someone else's texts: each is [`quoted`], and a long list is cut.
pub fn quoted_list(items: &[impl AsRef<str>], last: &str) -> String {
    const MOST_LISTED: usize = 20;
    let mut shown: Vec<String> =
        items.iter().take(MOST_LISTED).map(|item| quoted(item.as_ref())).collect();
    if let more @ 1.. = items.len().saturating_sub(MOST_LISTED) {
        shown.push(format!("{more} more"));
    }
    listed(&shown, last)
}

/// A number with up to three decimals, and none that it does not need.
pub fn decimal(number: f64) -> String {
    let thousandths = (number.abs() * 1000.0).round() as u64;
    let sign = if number < 0.0 && thousandths > 0 { "-" } else { "" };
    let digits = format!("{sign}{}.{:03}", thousandths / 1000, thousandths % 1000);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}
