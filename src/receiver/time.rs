//! A token's times (RFC 7519 §2, §4.1.4 to §4.1.6), and times in words.

use crate::json::Json;
use crate::words::decimal;
use time::format_description::well_known::Iso8601;
use time::{Date, OffsetDateTime, PrimitiveDateTime};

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

/// Why a token has no usable lifetime. A variant with text names the claim.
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
    /// The clock is a year or a date read as seconds, beside a token of this century.
    MisreadClock,
}

impl Lifetime {
    /// Reads `exp` and `nbf`. `iat` must be a time too, but limits nothing.
    pub fn of(claims: &Json) -> Result<Self, TimeError> {
        let read = |name| claims.get(name).map(|value| instant(name, value)).transpose();
        let (expires, not_before, _issued) = (read("exp")?, read("nbf")?, read("iat")?);
        Ok(Self { not_before, expires: expires.ok_or(TimeError::NoExpiry)? })
    }

    /// Itself, if `now` can be its receiver's clock. 2027 or 270102 would forgive any real expiry.
    pub(super) fn beside(self, now: f64) -> Result<Self, TimeError> {
        let is_misread = (1970.0..1e8).contains(&now) && self.expires >= 1e9;
        if is_misread { Err(TimeError::MisreadClock) } else { Ok(self) }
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

/// A token is expired from the instant `exp`. A leeway forgives up to and including its length.
pub(super) fn is_unexpired(late: f64, leeway: f64) -> bool {
    late < 0.0 || leeway > 0.0 && late <= leeway
}

/// `2027-01-01 12:00:00 UTC`.
pub fn date(seconds: f64) -> String {
    match OffsetDateTime::from_unix_timestamp(seconds as i64) {
        Ok(at) if seconds >= 0.0 => {
            let (hour, minute, second) = at.to_hms();
            format!("{} {hour:02}:{minute:02}:{second:02} UTC", at.date())
        }
        _ => "outside the years 1970 to 9999".into(),
    }
}

/// A number as a clock, unless it is milliseconds or the digits of a date, such as 20270102.
pub(super) fn unix_seconds(number: f64) -> Option<f64> {
    let is_date =
        (19_700_101.0..=20_991_231.0).contains(&number) && iso(&decimal(number)).is_some();
    Some(number).filter(|seconds| (0.0..=LATEST).contains(seconds) && !is_date)
}

/// Reads Unix seconds of this century, or an ISO 8601 date or time, which is UTC unless it says
/// otherwise. A date alone is its first instant, and `now` is `clock`.
pub fn read_instant(text: &str, clock: f64) -> Result<f64, String> {
    /// Fewer digits are a year or a date, and more are milliseconds or a date with a time.
    const TEN_DIGITS: std::ops::Range<f64> = 1e9..1e10;
    let text = text.trim().trim_matches(['"', '\'']);
    let instant = match Json::parse(text).ok().and_then(|number| number.as_f64()) {
        _ if text.eq_ignore_ascii_case("now") => Some(clock),
        Some(seconds) if TEN_DIGITS.contains(&seconds) => Some(seconds),
        Some(1e12..1e13) => return Err("The clock looks like milliseconds. Give seconds.".into()),
        // ISO 8601 would read seven digits as a year and a day of it.
        Some(_) if text.len() != "YYYYMMDD".len() => None,
        _ => iso(text),
    };
    let expected = "The clock must be Unix seconds, a date such as 2027-01-01, or a time such as \
                    2027-01-01 12:00, which is UTC unless an offset follows.";
    instant.filter(|seconds| (0.0..=LATEST).contains(seconds)).ok_or_else(|| expected.into())
}

fn iso(text: &str) -> Option<f64> {
    let text = text.to_ascii_uppercase().replace("UTC", "").replace("GMT", "");
    let text = text.trim().replacen(' ', "T", usize::from(!text.contains('T'))).replace(' ', "");
    let format = &Iso8601::PARSING;
    let at = OffsetDateTime::parse(&text, format)
        .or_else(|_| PrimitiveDateTime::parse(&text, format).map(PrimitiveDateTime::assume_utc))
        .or_else(|_| Date::parse(&text, format).map(|day| day.midnight().assume_utc()))
        .ok()?;
    Some(at.unix_timestamp() as f64 + f64::from(at.millisecond()) / 1000.0)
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
