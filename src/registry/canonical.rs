//! The JSON Canonicalization Scheme, [RFC 8785](https://www.rfc-editor.org/rfc/rfc8785).

use crate::json::Json;
use crate::words::{quoted, shortened};

/// `value` in canonical form, or a sentence that says why it has none.
///
/// Narrower than the RFC in one way: a number must be an integer up to 2^53, or have at most 15
/// significant digits and a size from 1e-307 to below 1e308. A double keeps every digit of those,
/// so two different numbers never share a digest, and no float printer is needed.
pub fn canonical_json(value: &Json) -> Result<String, String> {
    Ok(canonical(value)?.to_string())
}

fn canonical(value: &Json) -> Result<Json, String> {
    Ok(match value {
        Json::Number(text) => Json::Number(number(text).ok_or_else(|| {
            format!("The number {} may not survive as a double: use a string.", shortened(text))
        })?),
        Json::Array(items) => Json::Array(items.iter().map(canonical).collect::<Result<_, _>>()?),
        Json::Object(members) => {
            let mut sorted: Vec<(String, Json)> = Vec::new();
            for (name, member) in members {
                // Section 3.2.3 orders names by their UTF-16 code units.
                match sorted
                    .binary_search_by(|(other, _)| other.encode_utf16().cmp(name.encode_utf16()))
                {
                    Ok(_) => return Err(format!("The member {} appears twice.", quoted(name))),
                    Err(place) => sorted.insert(place, (name.clone(), canonical(member)?)),
                }
            }
            Json::Object(sorted)
        }
        other => other.clone(),
    })
}

/// Section 3.2.2.3: the number as ECMAScript's `Number::toString` writes it.
fn number(text: &str) -> Option<String> {
    let (sign, size) = text.strip_prefix('-').map_or(("", text), |size| ("-", size));
    let (mantissa, exponent) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let written = format!("{whole}{fraction}");
    let unpadded = written.trim_start_matches('0');
    let digits = unpadded.trim_end_matches('0');
    if digits.is_empty() {
        return Some("0".into());
    }
    // The value is 0.digits × 10^point.
    let point =
        i64::from(exponent.parse::<i32>().ok()?) + unpadded.len() as i64 - fraction.len() as i64;
    let exact_integer = digits.len() == 16 && point == 16 && digits <= "9007199254740992";
    if !(digits.len() <= 15 || exact_integer) || !(-306..=308).contains(&point) {
        return None;
    }
    let places = point.unsigned_abs() as usize;
    let size = match point {
        1..=21 if places >= digits.len() => {
            format!("{digits}{}", "0".repeat(places - digits.len()))
        }
        1..=21 => with_point(digits, places)?,
        -5..=0 => format!("0.{}{digits}", "0".repeat(places)),
        _ => format!("{}e{:+}", with_point(digits, 1)?, point - 1),
    };
    Some(format!("{sign}{size}"))
}

fn with_point(digits: &str, after: usize) -> Option<String> {
    Some(match digits.split_at_checked(after)? {
        (whole, "") => whole.into(),
        (whole, fraction) => format!("{whole}.{fraction}"),
    })
}
