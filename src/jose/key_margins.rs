//! Whether the text around several keys may withdraw some of them.
//!
//! Known comments are dropped before this. Every language and tool has more ways to cross a line
//! out, so what merely looks like one makes the whole text unclear.

use super::key_text::{PEM_END, PEM_START};

const LINE_MARKS: [&str; 9] = ["#", "//", " -- ", "!", "%", "/*", " ;", "\u{1b}", "[31m"];
const BLOCK_MARKS: [&str; 5] = ["<#", "(* ", "(*\n", "--[[", "=begin"];
const LABELS: [&str; 7] =
    ["old", "prev", "previous", "retired", "revoked", "deprecated", "disabled"];

/// The first such mark or label. `outside` is the text before, between and after the JSON
/// documents, and may hold PEM blocks.
pub(super) fn sign_of_withdrawal(outside: &[&str]) -> Option<&'static str> {
    let mut margins: Vec<&str> = outside.iter().flat_map(|text| around_pem(text)).collect();
    // No key follows the last.
    margins.pop();
    if margins.len() < 2 {
        return None;
    }
    margins
        .iter()
        .find_map(|margin| mark(margin).or_else(|| bare_string(margin)).or_else(|| label(margin)))
}

fn around_pem(text: &str) -> impl Iterator<Item = &str> {
    let mut pieces = text.split(PEM_START);
    let after_block = |piece| {
        let (_, label) = str::split_once(piece, PEM_END).unwrap_or_default();
        label.split_once("-----").unwrap_or_default().1
    };
    pieces.next().into_iter().chain(pieces.map(after_block))
}

fn mark(margin: &str) -> Option<&'static str> {
    let line = last_line(margin).replace("://", "");
    let start = line.trim_start();
    // A dash may start an item of a YAML list, or an option of a command that goes on.
    let is_listed = start.starts_with("- ") || margin.contains("\\\n") || margin.contains("\\\r");
    let opening = ["+", "-", "< "].into_iter().find(|mark| start.starts_with(mark) && !is_listed);
    opening
        .or_else(|| LINE_MARKS.into_iter().find(|mark| line.contains(mark)))
        .or_else(|| BLOCK_MARKS.into_iter().find(|mark| margin.contains(mark)))
}

/// Python has no block comment, so a string that stands alone serves as one.
fn bare_string(margin: &str) -> Option<&'static str> {
    let stands_alone = |before: &str| {
        last_line(before).trim().is_empty() && !before.trim_end().ends_with(['[', '(', ','])
    };
    let mut quotes = ["\"\"\"", "'''"].into_iter();
    quotes.find(|quotes| margin.rsplit_once(quotes).is_some_and(|(before, _)| stands_alone(before)))
}

fn label(margin: &str) -> Option<&'static str> {
    // `publicKeyOld` is three words.
    let is_one_word = |last: &u8, next: &u8| {
        last.is_ascii_alphabetic()
            && next.is_ascii_alphabetic()
            && !(last.is_ascii_lowercase() && next.is_ascii_uppercase())
    };
    let mut words = margin.as_bytes().chunk_by(is_one_word);
    words.find_map(|word| {
        LABELS.into_iter().find(|label| word.eq_ignore_ascii_case(label.as_bytes()))
    })
}

fn last_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or_default()
}
