//! The places where a request or a response carries its credential, whatever they hold.

use super::escapes::SOFT_BREAK;
use super::place::{AuthScheme, QUOTES, Role};
use super::scan::Span;
use crate::jose::base64url;
use Certainty::{Certain, Likely, Possible};

/// Where a credential's value starts.
pub(super) struct Slot {
    pub role: Role,
    pub start: usize,
    pub certainty: Certainty,
}

/// Whether it is a slot even if no JWT starts there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// It is.
    Certain,
    /// It may be a table's or a list's label, or only a mention. The rest of the text decides.
    Likely,
    /// It is not. `Bearer` is also a word of prose.
    Possible,
}

/// `JWT` and `Token` are no registered schemes, but some frameworks use them.
const SCHEMES: [(&str, Option<AuthScheme>); 4] = [
    ("bearer", Some(AuthScheme::Bearer)),
    ("dpop", Some(AuthScheme::Dpop)),
    ("jwt", None),
    ("token", None),
];

pub(super) fn slots(text: &str) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    let mut previous = ' ';
    for (at, character) in text.char_indices() {
        let starts_word = !previous.is_ascii_alphanumeric() && character.is_ascii_alphabetic();
        let starts_hump = previous.is_ascii_alphabetic() && character == 'A';
        previous = character;
        // The scheme of a header is no slot of its own.
        if (starts_word || starts_hump) && slots.last().is_none_or(|last| at >= last.start) {
            let slot = slot_at(&text[..at], &text[at..]);
            slots.extend(slot.map(|(role, value, certainty)| Slot {
                role,
                start: text.len() - value.len(),
                // `oauthAccessToken` is a slot, but it could be `hasAccessToken`.
                certainty: if starts_hump { certainty.max(Likely) } else { certainty },
            }));
        }
    }
    slots
}

/// A role, the text from its value on, and its certainty.
type Reading<'a> = (Role, &'a str, Certainty);

/// The slot whose name `text` starts with.
fn slot_at<'a>(before: &str, text: &'a str) -> Option<Reading<'a>> {
    // Most words of a log are ruled out by their first letter.
    match text.bytes().next()?.to_ascii_lowercase() {
        b'a' => authorization(before, text).or_else(|| access_token(text)),
        b'b' | b'd' => proof(before, text).or_else(|| bare_scheme(before, text)),
        _ => None,
    }
}

fn authorization<'a>(before: &str, text: &'a str) -> Option<Reading<'a>> {
    let rest = after_word(text, "authorization")?;
    let rest = after_word(rest.trim_start_matches('_'), "header").unwrap_or(rest);
    if ends_with_word(before, "proxy-") || is_in_list_of_headers(before, rest) {
        return None;
    }
    // A browser's tools copy a header's name and value on a line each.
    let on_next_line = || rest.starts_with(['\n', '\t']).then(|| opened(rest));
    let (value, certainty) = match value_after_name(rest).or_else(on_next_line) {
        Some(value) => (value, Certain),
        None => (value_after_label(rest)?, Likely),
    };
    let (scheme, credential) = after_scheme(value);
    Some((Role::Authorization(scheme), credential, scheme.map_or(certainty, |_| Certain)))
}

fn access_token(text: &str) -> Option<Reading<'_>> {
    let mut names = ["access_token", "accesstoken", "access-token", "access token"].into_iter();
    let rest = names.find_map(|name| after_word(text, name))?;
    let spelled = text[..text.len() - rest.len()].replace(['\n', SOFT_BREAK], "");
    let (value, certainty) = match (value_after_name(rest), spelled.contains(' ')) {
        (Some(value), false) => (value, Certain),
        (Some(value), true) => (value, Likely),
        (None, _) => (value_after_label(rest)?, Likely),
    };
    Some((Role::AccessToken(spelled), after_scheme(value).1, certainty))
}

/// Only a header of its own carries a proof (RFC 9449 §4.1).
fn proof<'a>(before: &str, text: &'a str) -> Option<Reading<'a>> {
    let rest = after_word(text, "dpop")?;
    let field = last_bytes(before, 256).rsplit(['\n', '"', '\'']).next()?.to_ascii_lowercase();
    if field.ends_with(['?', '&']) || field.ends_with("x-") || field.contains("cookie:") {
        return None;
    }
    let is_above_value = rest.starts_with(['\n', '\t']) && !before.trim().is_empty();
    let named = value_after_name(rest).map(|value| (Role::Proof, value, Certain));
    named.or_else(|| is_above_value.then(|| (Role::Proof, opened(rest), Possible)))
}

/// `Bearer` or `DPoP` without the header's name.
fn bare_scheme<'a>(before: &str, text: &'a str) -> Option<Reading<'a>> {
    let (scheme @ Some(_), credential) = after_scheme(text) else { return None };
    let opens_value = before.is_empty() || before.ends_with('\n') || before.ends_with(QUOTES);
    let is_prose = ["token", "realm", "error", "auth", "algs"]
        .iter()
        .any(|word| after_word(credential, word).is_some());
    let has_value = text[..text.len() - credential.len()].contains(' ');
    let is_certain = (opens_value || ends_with_word(before, "oauth2-")) && has_value && !is_prose;
    Some((Role::Authorization(scheme), credential, if is_certain { Certain } else { Possible }))
}

/// Whether the name between `before` and `after` is only mentioned, as in `Vary: Authorization`.
fn is_in_list_of_headers(before: &str, after: &str) -> bool {
    if !after.is_empty() && !after.starts_with([',', '\n']) {
        return false;
    }
    let (header, names) = last_bytes(before, 256).rsplit_once(':').unwrap_or_default();
    ["vary", "allow-headers", "expose-headers", "request-headers"]
        .iter()
        .any(|name| ends_with_word(header, name))
        && names.chars().all(|c| c.is_ascii_alphanumeric() || " ,-".contains(c))
}

/// Up to `count` bytes from the end of `text`, so that looking back takes bounded time.
pub(super) fn last_bytes(text: &str, count: usize) -> &str {
    (text.len().saturating_sub(count)..text.len()).find_map(|at| text.get(at..)).unwrap_or_default()
}

pub(super) fn ends_with_word(text: &str, word: &str) -> bool {
    let tail = text.get(text.len().saturating_sub(word.len())..);
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(word))
}

/// What follows `word`, which may be in any letter case and wrapped over lines.
fn after_word<'a>(mut text: &'a str, word: &str) -> Option<&'a str> {
    for letter in word.chars() {
        text = text.strip_prefix(['\n', SOFT_BREAK]).unwrap_or(text);
        text = text.strip_prefix(|c: char| c.eq_ignore_ascii_case(&letter))?;
    }
    Some(text)
}

/// The value that a name is given: by `:`, `=` or `=>`, in a pair, or as a HAR file does.
fn value_after_name(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(QUOTES).trim_start_matches(']').trim_start();
    if let Some(value) = text.strip_prefix("=>").or_else(|| text.strip_prefix([':', '='])) {
        return Some(opened(value));
    }
    let next = opened(text.strip_prefix(',').unwrap_or(text));
    match next.strip_prefix("value").map(|rest| rest.trim_start_matches(QUOTES).trim_start()) {
        Some(rest) => rest.strip_prefix([':', '=']).map(opened),
        None => (text.starts_with(',') && is_credential(next)).then_some(next),
    }
}

/// What follows a name and the markup or column rule after it, unless it is part of a longer name.
fn value_after_label(text: &str) -> Option<&str> {
    let next = text.trim_start_matches(|c| QUOTES.contains(&c) || "*\\".contains(c)).trim_start();
    let value = next.strip_prefix("->").or_else(|| next.strip_prefix(['|', ',', ':', '>']));
    (!text.starts_with(base64url::in_alphabet)).then(|| opened(value.unwrap_or(next)))
}

/// Whether `text` speaks of a cookie or another kind of token, which its JWT may then be.
pub(super) fn is_rivalled(text: &str) -> bool {
    let words =
        format!(" {text}").to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), " ");
    let names = ["cookie", " id token", " idtoken", "refresh token", "refreshtoken"];
    names.iter().any(|name| words.contains(name))
}

/// Whether `value` looks like an opaque token, or like what is written in a token's place.
pub(super) fn looks_like_a_credential(value: &str) -> bool {
    let value = value.to_ascii_lowercase();
    let is_opaque = value.len() >= 8
        && value.contains(|c: char| c.is_ascii_digit())
        && !value.trim_end_matches('=').contains(['=', ':']);
    let placeholders = ["[", "<", "***", "…", "...", "$", "xxx", "redacted"];
    is_opaque || placeholders.iter().any(|start| value.starts_with(start))
}

/// Whether a credential runs on into `after`, by the characters of RFC 6750 §2.1.
pub(super) fn goes_on(after: &str) -> bool {
    let more = after.strip_prefix(['+', '/']);
    after.starts_with('~') || more.is_some_and(|more| more.starts_with(char::is_alphanumeric))
}

fn is_credential(text: &str) -> bool {
    text.starts_with("eyJ") || after_scheme_word(text).is_some_and(|(scheme, _)| scheme.is_some())
}

/// `text` after white space, and one opening bracket or quote of a value.
fn opened(text: &str) -> &str {
    let text = text.trim_start();
    let inside = |rest: &&str| rest.starts_with(QUOTES) || is_credential(rest);
    let text = text.strip_prefix(['[', '<']).map(str::trim_start).filter(inside).unwrap_or(text);
    match text.strip_prefix(QUOTES) {
        Some(quoted) => quoted.trim_start(),
        None => text,
    }
}

fn after_scheme_word(text: &str) -> Option<(Option<AuthScheme>, &str)> {
    SCHEMES.iter().find_map(|(word, scheme)| {
        let rest = after_word(text, word)?;
        let ends_word = rest.is_empty() || rest.starts_with(char::is_whitespace);
        // A form writes the space as a plus.
        Some((*scheme, rest.strip_prefix('+').or(ends_word.then_some(rest))?))
    })
}

/// The scheme that `value` starts with, and its credential. Tools often add a second `Bearer`.
fn after_scheme(value: &str) -> (Option<AuthScheme>, &str) {
    let Some((scheme, rest)) = after_scheme_word(value) else { return (None, value) };
    match after_scheme_word(opened(rest)) {
        Some((again @ Some(_), rest)) if again == scheme => (scheme, opened(rest)),
        _ => (scheme, opened(rest)),
    }
}

/// What a slot holds where it holds no JWT.
pub(super) fn value_at(text: &str, start: usize) -> Span {
    const LONGEST: usize = 4096;
    let ends = |c: char| c.is_whitespace() || QUOTES.contains(&c) || ",;&}".contains(c);
    let value: String = text[start..].chars().take(LONGEST).take_while(|c| !ends(*c)).collect();
    // The slot is empty, and this is the name of the next header.
    let token = if value.ends_with(':') { String::new() } else { value };
    Span { start, end: start + token.len(), token, is_jwt: false }
}
