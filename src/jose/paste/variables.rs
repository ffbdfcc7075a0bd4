//! Following `$NAME` to the JWT that a pasted shell command gives it.

use super::place::{QUOTES, name_before};
use super::scan::Span;
use super::slots::{ends_with_word, last_bytes};
use crate::jose::base64url;
use std::collections::BTreeMap;

/// The shell variables that a text gives JWTs to, with the index and end of each JWT.
pub(super) struct Variables<'a>(BTreeMap<&'a str, (usize, usize)>);

impl<'a> Variables<'a> {
    pub fn of(text: &'a str, spans: &[Span]) -> Self {
        // One that is set again may hold something else by the time it is sent.
        let last_set = last_changes(text);
        let assigned = |(index, span): (usize, &Span)| {
            let before = &text[..span.start];
            let name = name_before(before).filter(|_| span.is_jwt)?;
            // Not a cookie or a query parameter that happens to have the variable's name.
            let lead = before.trim_end_matches(QUOTES).strip_suffix('=')?.strip_suffix(name)?;
            let lead = lead.trim_end_matches(' ');
            let starts_command =
                lead.is_empty() || lead.ends_with(['\n', '$', '%']) || lead.ends_with("export");
            let is_cookie = ends_with_word(lead.trim_end().trim_end_matches(':'), "cookie");
            let is_comment = last_bytes(lead, 256).rsplit('\n').next()?.contains('#');
            let is_last = last_set.get(name).is_some_and(|at| *at < span.start);
            (starts_command && !is_cookie && !is_comment && is_last)
                .then_some((name, (index, span.end)))
        };
        Self(spans.iter().enumerate().filter_map(assigned).collect())
    }

    /// The JWT that a shell would put for the `$NAME` or `${NAME}` at byte `start` of `text`.
    pub fn named_at(&self, text: &str, start: usize) -> Option<usize> {
        let used = text[start..].strip_prefix('$')?;
        let inner = used.strip_prefix('{').unwrap_or(used);
        let name = inner.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        // `${NAME:0:20}` and `${NAME}x` send something else.
        let close = if used.starts_with('{') { "}" } else { "" };
        let after = inner[name.len()..].strip_prefix(close)?;
        if after.starts_with(|c| base64url::in_alphabet(c) || c == '$') {
            return None;
        }
        let &(index, set_at) = self.0.get(name)?;
        // Within single quotes, a shell sends the name itself.
        let is_literal =
            last_bytes(&text[..start], 64).rsplit_once('\'').is_some_and(|(_, open)| {
                open.starts_with(char::is_alphabetic) && !open.contains(['"', '\n'])
            });
        (set_at <= start && !is_literal).then_some(index)
    }
}

/// Each name that a command gives a value to or takes one from, and where it last does so.
fn last_changes(text: &str) -> BTreeMap<&str, usize> {
    let mut last = BTreeMap::new();
    let mut start = 0;
    for command in text.split_inclusive(['\n', ';', '&', '|']) {
        let words = command.split(|c: char| c.is_whitespace() || ";&|".contains(c));
        let named = words.skip_while(|word| !["unset", "read"].contains(word));
        last.extend(named.map(|name| (name, start)));
        for (at, _) in command.match_indices('=') {
            let appended = || last_bytes(&command[..at], 256).strip_suffix('+')?.rsplit(' ').next();
            let name = name_before(&command[..=at]).or_else(appended);
            last.extend(name.map(|name| (name, start + at)));
        }
        start += command.len();
    }
    last
}
