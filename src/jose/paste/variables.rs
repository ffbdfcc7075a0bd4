//! Following `$NAME` to the JWT that a pasted shell command gives it.

use super::place::{QUOTES, name_before};
use super::scan::Span;
use super::slots::{ends_with_word, last_bytes};
use crate::jose::base64url;
use std::collections::BTreeMap;

/// Each change to a variable, by its name and place, with the index of the JWT that it then holds.
pub(super) struct Variables<'a>(BTreeMap<(&'a str, usize), Option<usize>>);

impl<'a> Variables<'a> {
    pub fn of(text: &'a str, spans: &[Span]) -> Self {
        let mut all = BTreeMap::new();
        // Most texts, and most long logs, use no variable.
        if !text.contains('$') {
            return Self(all);
        }
        for change in changes(text) {
            all.insert(change, None);
        }
        for (index, span) in spans.iter().enumerate().filter(|(_, span)| span.is_jwt) {
            all.extend(assigned(&text[..span.start]).map(|name| ((name, span.start), Some(index))));
        }
        Self(all)
    }

    /// The JWT that a shell would put for the `$NAME` or `${NAME}` at byte `start` of `text`.
    pub fn named_at(&self, text: &'a str, start: usize) -> Option<usize> {
        let used = text[start..].strip_prefix('$')?;
        let inner = used.strip_prefix('{').unwrap_or(used);
        let name = inner.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        // `${NAME:0:20}` and `${NAME}x` send something else.
        let close = if used.starts_with('{') { "}" } else { "" };
        let after = inner[name.len()..].strip_prefix(close)?;
        let is_whole = !after.starts_with(|c| base64url::in_alphabet(c) || c == '$');
        // Within single quotes, a shell sends the name itself.
        let is_literal =
            last_bytes(&text[..start], 64).rsplit_once('\'').is_some_and(|(_, open)| {
                open.starts_with(char::is_alphabetic) && !open.contains(['"', '\n'])
            });
        let (_, latest) = self.0.range((name, 0)..(name, start)).next_back()?;
        latest.filter(|_| is_whole && !is_literal)
    }
}

/// The variable that `before` ends by setting. A cookie or a query parameter is none.
fn assigned(before: &str) -> Option<&str> {
    let name = name_before(before)?;
    let lead = before.trim_end_matches(QUOTES).strip_suffix('=')?.strip_suffix(name)?;
    let lead = lead.trim_end_matches(' ');
    let starts_command =
        lead.is_empty() || lead.ends_with(['\n', '$', '%']) || lead.ends_with("export");
    let is_cookie = ends_with_word(lead.trim_end().trim_end_matches(':'), "cookie");
    let line = last_bytes(lead, 256).rsplit('\n').next()?;
    // A root prompt ends in the same mark, but not as a word of its own.
    let is_comment = line.starts_with('#') || line.contains(" #") || line.contains("\t#");
    (starts_command && !is_cookie && !is_comment).then_some(name)
}

/// Each name that may be given a value or lose one, and where.
fn changes(text: &str) -> Vec<(&str, usize)> {
    let (mut changes, mut start) = (Vec::new(), 0);
    for command in text.split_inclusive(['\n', ';', '&', '|']) {
        let words = command.split(|c: char| c.is_whitespace() || ";&|".contains(c));
        let named = words.skip_while(|word| !["unset", "read"].contains(word));
        changes.extend(named.map(|name| (name, start)));
        for (at, _) in command.match_indices('=') {
            let appended = || last_bytes(&command[..at], 256).strip_suffix('+')?.rsplit(' ').next();
            let name = name_before(&command[..=at]).or_else(appended);
            changes.extend(name.map(|name| (name, start + at)));
        }
        start += command.len();
    }
    changes
}
