//! Undoing what carries a token through a URL, a string literal, HTML, a terminal or a quoted reply.

/// Stands for an escaped line break, so that `\n` counts only the lines that the reader sees.
pub(super) const SOFT_BREAK: char = '\r';

const FIXED: [(&str, &str); 17] = [
    ("\u{feff}", ""),
    ("\u{200b}", ""),
    ("\u{ad}", ""),
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\\\n", "\n"),
    ("\n>", "\n"),
    ("\\n", "\r"),
    ("\\r", "\r"),
    ("\\t", "\t"),
    // A quote in JSON within JSON within a log.
    (r#"\\\""#, "\""),
    ("\\\"", "\""),
    ("&quot;", "\""),
    ("&#34;", "\""),
    ("&#39;", "'"),
    ("&amp;", "&"),
    ("\\/", "/"),
];

pub(super) fn undone(text: &str) -> String {
    let mut text = text.to_owned();
    for (from, to) in FIXED {
        // To look for one character is many times quicker than to look for several.
        if from.chars().all(|character| text.contains(character)) {
            text = text.replace(from, to);
        }
    }
    // Twice, for a URL within a URL.
    let text = rewritten(&rewritten(&text, numbered), numbered);
    rewritten(&text, colour_code)
}

/// `text` with each escape that `read` knows replaced. It gives a character, and what follows.
fn rewritten(mut text: &str, read: fn(&str) -> Option<(char, &str)>) -> String {
    let starts_escape = |byte| matches!(byte, b'%' | b'\\' | b'\x1b' | b'^' | b'[');
    let mut out = String::with_capacity(text.len());
    while let Some(at) = text.bytes().position(starts_escape) {
        let (plain, escape) = text.split_at(at);
        let (character, rest) = read(escape).unwrap_or((escape.as_bytes()[0].into(), &escape[1..]));
        out.push_str(plain);
        out.push(character);
        text = rest;
    }
    out + text
}

/// `%3A`, `\x3a` or `\u003a`. No encoder escapes a letter or digit, so one that is stays so.
fn numbered(text: &str) -> Option<(char, &str)> {
    let number = ["%", "\\x", "\\u00"].iter().find_map(|mark| text.strip_prefix(mark))?;
    let (digits, rest) = number.split_at_checked(2)?;
    match *base16ct::mixed::decode(digits, &mut [0]).ok()? {
        [b'\n'] => Some((SOFT_BREAK, rest)),
        [byte] if byte.is_ascii() && !byte.is_ascii_alphanumeric() => Some((byte.into(), rest)),
        _ => None,
    }
}

/// A terminal's `ESC[1;32m`, whose escape character a paste often loses.
fn colour_code(text: &str) -> Option<(char, &str)> {
    let escape = ["\u{1b}", "\\033", "\\e", "^["].iter().find_map(|mark| text.strip_prefix(mark));
    let inner = escape.unwrap_or(text).strip_prefix('[')?;
    let end = inner.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    let is_code = escape.is_some() || end.len() < inner.len();
    Some((' ', end.strip_prefix(['m', 'K']).filter(|_| is_code)?))
}
