//! Whether the text around several keys may withdraw some of them.
//!
//! Known comments are dropped before this. Every language and tool has more ways to cross a line
//! out, so what merely looks like one makes the whole text unclear.

use super::key_text::{PEM_END, PEM_START};

const LINE_MARKS: [&str; 9] = ["#", "//", "--", "!", "%", "*", " ;", "\u{1b}", "[31m"];
const BLOCK_MARKS: [&str; 4] = ["<#", "(*", "--[[", "=begin"];
const LABELS: [&str; 7] =
    ["old", "previous", "retired", "revoked", "deprecated", "expired", "disabled"];

/// `outside` is the text before, between and after the JSON documents. It may hold PEM blocks.
pub(super) fn may_withdraw_a_key(outside: &[&str]) -> bool {
    let mut margins: Vec<&str> = outside.iter().flat_map(|text| around_pem(text)).collect();
    // No key follows the last.
    margins.pop();
    margins.len() > 1 && margins.into_iter().any(may_withdraw_the_next)
}

fn around_pem(text: &str) -> impl Iterator<Item = &str> {
    let mut pieces = text.split(PEM_START);
    let after_block = |piece| {
        let (_, label) = str::split_once(piece, PEM_END).unwrap_or_default();
        label.split_once("-----").unwrap_or_default().1
    };
    pieces.next().into_iter().chain(pieces.map(after_block))
}

fn may_withdraw_the_next(margin: &str) -> bool {
    let line = last_line(margin).replace("://", "");
    let start = line.trim_start();
    // A dash and a space start an item of a YAML list.
    let opens_with_mark =
        start.starts_with(['+', '-']) && !start.starts_with("- ") || start.starts_with("< ");
    // Python has no block comment, so a string that stands alone serves as one.
    let is_bare_string = ["\"\"\"", "'''"].iter().any(|quotes| {
        margin.rsplit_once(quotes).is_some_and(|(before, _)| last_line(before).trim().is_empty())
    });
    let label = last_line(margin.trim_end()).to_ascii_lowercase();
    let mut words = label.split(|c: char| !c.is_ascii_alphabetic());
    opens_with_mark
        || is_bare_string
        || LINE_MARKS.iter().any(|mark| line.contains(mark))
        || BLOCK_MARKS.iter().any(|mark| margin.contains(mark))
        || words.any(|word| LABELS.iter().any(|label| word.starts_with(label)))
}

fn last_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or_default()
}
