//! The places where a request or a response carries its credential, whatever they hold.

use super::escapes::SOFT_BREAK;
use super::place::{AuthScheme, QUOTES, Role, name_before};
use super::scan::Span;
use std::collections::BTreeMap;

/// Where a credential's value starts.
pub(super) struct Slot {
    pub role: Role,
    pub start: usize,
    /// Whether it is a slot even if no JWT starts there. `Bearer` is also a word of prose.
    pub is_certain: bool,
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
        previous = character;
        // The scheme of a header is no slot of its own.
        if starts_word && slots.last().is_none_or(|last| at >= last.start) {
            let slot = slot_at(&text[..at], &text[at..]);
            slots.extend(slot.map(|(role, value, is_certain)| Slot {
                role,
                start: text.len() - value.len(),
                is_certain,
            }));
        }
    }
    slots
}

/// The slot whose name `text` starts with: its role, the text from its value on, and its certainty.
fn slot_at<'a>(before: &str, text: &'a str) -> Option<(Role, &'a str, bool)> {
    // Most words of a log are ruled out by their first letter.
    let initial = text.bytes().next()?.to_ascii_lowercase();
    let mut names =
        ["authorization", "access", "dpop"].into_iter().chain(SCHEMES.map(|(name, _)| name));
    names.find(|name| name.as_bytes()[0] == initial)?;
    let follows = |word| ends_with_word(before, word);
    if let Some(rest) = after_word(text, "authorization").filter(|_| !follows("proxy-")) {
        if is_in_list_of_headers(before, rest) {
            return None;
        }
        let on_next_line = || rest.starts_with(['\n', '\t']).then(|| opened(rest));
        let (value, is_named) = match value_after_name(rest) {
            Some(value) => (value, true),
            // A browser's tools copy a header's name and value on a line each.
            None => (on_next_line().or_else(|| Some(opened(rest.strip_prefix(' ')?)))?, false),
        };
        let (scheme, credential) = after_scheme(value);
        let is_certain = is_named || scheme.is_some() || on_next_line().is_some();
        return Some((Role::Authorization(scheme), credential, is_certain));
    }
    for name in ["access_token", "accesstoken", "access-token"] {
        if let Some(rest) = after_word(text, name) {
            let spelled = text[..text.len() - rest.len()].replace(['\n', SOFT_BREAK], "");
            return Some((
                Role::AccessToken(spelled),
                after_scheme(value_after_name(rest)?).1,
                true,
            ));
        }
    }
    if let Some(rest) = after_word(text, "dpop") {
        if let Some(value) = value_after_name(rest) {
            return Some((Role::Proof, value, true));
        }
        if rest.starts_with(['\n', '\t']) && !before.trim().is_empty() {
            return Some((Role::Proof, opened(rest), false));
        }
    }
    let (scheme @ Some(_), credential) = after_scheme(text) else { return None };
    let opens_value = before.is_empty() || before.ends_with('\n') || before.ends_with(QUOTES);
    let is_prose = ["token", "realm", "error", "auth", "algs"]
        .iter()
        .any(|word| after_word(credential, word).is_some());
    let has_value = text[..text.len() - credential.len()].contains(' ');
    let is_certain = (opens_value || follows("oauth2-")) && has_value && !is_prose;
    Some((Role::Authorization(scheme), credential, is_certain))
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
fn last_bytes(text: &str, count: usize) -> &str {
    (text.len().saturating_sub(count)..text.len()).find_map(|at| text.get(at..)).unwrap_or_default()
}

fn ends_with_word(text: &str, word: &str) -> bool {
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

/// The shell variables that a text gives JWTs to, with the index and end of each JWT.
pub(super) struct Variables<'a>(BTreeMap<&'a str, (usize, usize)>);

impl<'a> Variables<'a> {
    pub fn of(text: &'a str, spans: &[Span]) -> Self {
        // One that is set again may hold something else by the time it is sent.
        let mut last_set = BTreeMap::new();
        for (at, _) in text.match_indices('=') {
            last_set.extend(name_before(&text[..=at]).map(|name| (name, at)));
        }
        let assigned = |(index, span): (usize, &Span)| {
            let before = &text[..span.start];
            let name = name_before(before).filter(|_| span.is_jwt)?;
            // Not a cookie or a query parameter that happens to have the variable's name.
            let lead = before.trim_end_matches(QUOTES).strip_suffix('=')?.strip_suffix(name)?;
            let lead = lead.trim_end_matches(' ');
            let starts_command =
                lead.is_empty() || lead.ends_with(['\n', '$', '%']) || lead.ends_with("export");
            let is_cookie = ends_with_word(lead.trim_end().trim_end_matches(':'), "cookie");
            let is_last = last_set.get(name).is_some_and(|at| *at < span.start);
            (starts_command && !is_cookie && is_last).then_some((name, (index, span.end)))
        };
        Self(spans.iter().enumerate().filter_map(assigned).collect())
    }

    /// The JWT that a shell would put for the `$NAME` or `${NAME}` at byte `start` of `text`.
    pub fn named_at(&self, text: &str, start: usize) -> Option<usize> {
        let name = text[start..].strip_prefix('$')?.trim_start_matches('{');
        let name = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        let &(index, set_at) = self.0.get(name)?;
        // Within single quotes, a shell sends the name itself.
        let is_literal =
            last_bytes(&text[..start], 64).rsplit_once('\'').is_some_and(|(_, open)| {
                open.starts_with(char::is_alphabetic) && !open.contains(['"', '\n'])
            });
        (set_at <= start && !is_literal).then_some(index)
    }
}
