//! A token's times (RFC 7519 §2, §4.1.4 to §4.1.6), and times in words.

use crate::evidence::decimal;
use crate::json::Json;
use std::time::Duration;

/// The last second of the year 9999. Present-day milliseconds are seven times past it.
pub const LATEST: f64 = 253_402_300_799.0;

/// When a token is valid, in Unix seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lifetime {
    /// `nbf`.
    pub not_before: Option<f64>,
    /// `exp`.
    pub expires: f64,
}

/// Why a token has no usable lifetime. Each variant but the first names the claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeError {
    /// There is no `exp`.
    NoExpiry,
    /// A string, however much it looks like a number or a date.
    Text(&'static str),
    /// Any other value that is not a number.
    NotANumber(&'static str),
    /// Past [`LATEST`].
    Milliseconds(&'static str),
}

impl Lifetime {
    /// Reads `exp` and `nbf`. `iat` must be a time too, but limits nothing.
    pub fn of(claims: &Json) -> Result<Self, TimeError> {
        let read = |name| claims.get(name).map(|value| instant(name, value)).transpose();
        let (expires, not_before, _issued) = (read("exp")?, read("nbf")?, read("iat")?);
        Ok(Self { not_before, expires: expires.ok_or(TimeError::NoExpiry)? })
    }
}

/// Reads the time claim `name`.
pub fn instant(name: &'static str, value: &Json) -> Result<f64, TimeError> {
    match (value, value.as_f64()) {
        (_, Some(seconds)) if seconds <= LATEST => Ok(seconds),
        (Json::Number(_), _) => Err(TimeError::Milliseconds(name)),
        (Json::String(_), _) => Err(TimeError::Text(name)),
        _ => Err(TimeError::NotANumber(name)),
    }
}

/// `2027-01-01 12:00:00 UTC`.
pub fn date(seconds: f64) -> String {
    match der::DateTime::from_unix_duration(Duration::from_secs(seconds as u64)) {
        Ok(date) if seconds >= 0.0 => date.to_string().replace('T', " ").replace('Z', " UTC"),
        _ => "outside the years 1970 to 9999".into(),
    }
}

/// Reads Unix seconds, or a date and time in UTC as [`date`] or RFC 3339 writes them.
pub fn read_instant(text: &str) -> Result<f64, String> {
    let seconds = Json::parse(text).ok().and_then(|number| number.as_f64());
    let seconds = seconds.filter(|seconds| (0.0..=LATEST).contains(seconds));
    let utc = text.trim_end_matches("UTC").trim_end_matches('Z').trim_end().replace(' ', "T");
    let date = ["Z", ":00Z"].iter().find_map(|rest| [&utc, *rest].concat().parse().ok());
    let date = date.map(|date: der::DateTime| date.unix_duration().as_secs() as f64);
    let expected = "The clock must be Unix seconds, or a time in UTC such as 2027-01-01 12:00.";
    seconds.or(date).ok_or_else(|| expected.into())
}

/// A length of time: exact up to ten minutes, where leeway matters, and rounded past that.
pub fn span(seconds: f64) -> String {
    const UNITS: [(f64, f64, &str); 4] = [
        (2.0, 365.25 * 86_400.0, "years"),
        (2.0, 86_400.0, "days"),
        (2.0, 3600.0, "hours"),
        (10.0, 60.0, "minutes"),
    ];
    match UNITS.iter().find(|(least, unit, _)| seconds > least * unit) {
        Some((_, unit, name)) => format!("{} {name}", decimal((seconds / unit).round())),
        None => format!("{} s", decimal(seconds)),
    }
}

/// `90 s > 30 s`, in exact seconds where rounding would hide the difference.
pub(super) fn compared(seconds: f64, limit: f64) -> String {
    let sign = if seconds > limit { ">" } else { "≤" };
    match (span(seconds), span(limit)) {
        (left, right) if left != right => format!("{left} {sign} {right}"),
        _ => format!("{} s {sign} {} s", decimal(seconds), decimal(limit)),
    }
}

/// `90 s ago`, `now` or `in 3 hours`.
pub fn distance(instant: f64, now: f64) -> String {
    match instant - now {
        0.0 => "now".into(),
        ahead @ 0.0.. => format!("in {}", span(ahead)),
        behind => format!("{} ago", span(-behind)),
    }
}
