//! The tokens on which a library cannot be brought to decide as the page does.
//!
//! `differences.json` says which libraries each one concerns, and
//! `tests/interop/differential.test.js` fails when that is not what they do.

use super::Library;
use crate::jose::{Algorithm, FormatError, Jws, KeySet, Segment, base64url};
use crate::json::{Json, JsonError};

/// The most keys that the page tries for a token with no `kid`.
const MOST_TRIED: usize = 8;

/// A difference's id, whether the token shows it, and what the token then has.
type Sign = (&'static str, bool, &'static str);

/// A sentence for each difference of `library` that `token` shows.
pub(super) fn shown(
    library: Library,
    token: &str,
    keys: Option<&KeySet>,
    leeway: u32,
    now: f64,
) -> Vec<String> {
    let read = Jws::parse(token).and_then(|jws| Ok((jws.claims()?, jws)));
    let (stricter, laxer) = match &read {
        Ok((claims, jws)) => {
            (stricter(&jws.header, claims, leeway, now), laxer(jws, claims, keys, leeway, now))
        }
        Err(error) => (Vec::new(), unreadable(token, error)),
    };
    let sentences = |signs: Vec<Sign>, outcome: &'static str| {
        let is_shown = move |(id, shown, _): &Sign| *shown && concerns(id, library);
        signs.into_iter().filter(is_shown).map(move |(_, _, what)| {
            format!("Your token {what}. The code for {} {outcome}.", library.name())
        })
    };
    sentences(stricter, "refuses it for that, where this page does not")
        .chain(sentences(laxer, "does not refuse it for that, as this page does"))
        .collect()
}

fn concerns(id: &str, library: Library) -> bool {
    let table = Json::parse(include_str!("differences.json")).unwrap_or_default();
    table.get(id).and_then(Json::as_list).is_some_and(|ids| ids.contains(&library.id()))
}

/// What the page forgives and a library does not.
fn stricter(header: &Json, claims: &Json, leeway: u32, now: f64) -> Vec<Sign> {
    let time = |name| claims.get(name).and_then(Json::as_f64);
    let forgiven = f64::from(leeway);
    let is_odd = |value: Option<&Json>| {
        value.is_some_and(|value| !matches!(value, Json::String(_) | Json::Null))
    };
    let mut audiences = claims.get("aud").map(Json::items).unwrap_or_default().iter();
    vec![
        (
            "exp-edge",
            leeway > 0 && time("exp") == Some(now - forgiven),
            "expired exactly one leeway ago",
        ),
        ("nbf-edge", time("nbf") == Some(now + forgiven), "starts exactly one leeway from now"),
        (
            "iat-after-exp",
            time("iat").zip(time("exp")).is_some_and(|(issued, expires)| issued >= expires),
            "has an iat that is not before its exp",
        ),
        ("negative-nbf", time("nbf").is_some_and(|start| start < 0.0), "has an nbf before 1970"),
        (
            "aud-type",
            audiences.any(|name| is_odd(Some(name))),
            "has something other than text in its aud",
        ),
        (
            "sub-type",
            matches!(claims.get("sub"), Some(Json::Object(_) | Json::Array(_))),
            "has a sub that is an object or a list",
        ),
        ("jti-type", is_odd(claims.get("jti")), "has a jti that is not text"),
        ("header-type", is_odd(header.get("typ")), "has a typ in its header that is not text"),
    ]
}

/// What the page refuses and a library does not.
fn laxer(jws: &Jws, claims: &Json, keys: Option<&KeySet>, leeway: u32, now: f64) -> Vec<Sign> {
    let fitting = match (keys, Algorithm::named(jws.algorithm_name())) {
        (Some(set), Some(algorithm)) => set.keys.iter().filter(|key| key.fits(algorithm)).count(),
        _ => 0,
    };
    vec![
        (
            "exp-instant",
            leeway == 0 && claims.get("exp").and_then(Json::as_f64) == Some(now),
            "expires at this very instant",
        ),
        ("null-header", jws.header.get("crit") == Some(&Json::Null), "has a crit of null"),
        (
            "many-keys",
            jws.header.get("kid").is_none() && fitting > MOST_TRIED,
            "has no kid, and fits too many keys",
        ),
    ]
}

/// What the page cannot read and a library can.
fn unreadable(token: &str, error: &FormatError) -> Vec<Sign> {
    let signature = token.rsplit('.').next().unwrap_or_default();
    let (id, what) = match error {
        FormatError::Json(_, JsonError::Duplicate(..)) => ("duplicate", "has a member twice"),
        FormatError::Json(_, JsonError::TooDeep) => ("depth", "is nested too deeply"),
        FormatError::Json(segment, JsonError::Syntax(_)) if has_surrogate(token, *segment) => {
            ("surrogate", "has half a surrogate pair")
        }
        // No bytes at all are spelt with a length of 4n + 1.
        FormatError::CutShort(Segment::Signature) if signature.len() % 4 != 1 => {
            ("unused-bits", "ends in base64 bits that should be zero")
        }
        FormatError::NotAString("kid") if has_null_kid(token) => {
            ("null-header", "has a kid of null")
        }
        _ => return Vec::new(),
    };
    vec![(id, true, what)]
}

fn text_of(token: &str, segment: Segment) -> String {
    let encoded = token.split('.').nth(usize::from(segment != Segment::Header));
    let bytes = encoded.and_then(|encoded| base64url::decode(encoded).ok());
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
}

/// Whether the segment is JSON once its escapes from `\uD000` on are other characters.
fn has_surrogate(token: &str, segment: Segment) -> bool {
    Json::parse(&text_of(token, segment).replace("\\ud", "\\u1").replace("\\uD", "\\u1")).is_ok()
}

fn has_null_kid(token: &str) -> bool {
    let header = Json::parse(&text_of(token, Segment::Header));
    header.is_ok_and(|header| header.get("kid") == Some(&Json::Null))
}
