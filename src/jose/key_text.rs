//! What surrounds keys in configuration files, logs and consoles.

use crate::json::Json;

pub(super) const PEM_START: &str = "-----BEGIN ";
pub(super) const PEM_END: &str = "-----END ";

/// Text without the white space, byte order mark or quotes around it.
pub(super) fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"'`“”‘’".contains(c))
}

/// Whether `text` has the marks of a key in any form.
pub(super) fn mentions_key(text: &str) -> bool {
    text.contains(PEM_START) || text.contains("kty") || text.contains("x5c")
}

/// Whether `text` shows two versions of a file, as a diff or a merge conflict does.
pub(super) fn is_comparison(text: &str) -> bool {
    let any = |test: &dyn Fn(&str) -> bool| text.lines().map(str::trim_start).any(test);
    // A dash alone may be a YAML list, and a plus alone a line of base64.
    let marks_both = |removed: char, added: char| {
        any(&|line| line.starts_with(removed) && !line.starts_with("-----"))
            && any(&|line| line.strip_prefix(added).is_some_and(|rest| rest.contains(['"', '{'])))
    };
    any(&|line| line.starts_with("@@ -") || line.starts_with("<<<<<<< "))
        || marks_both('-', '+')
        || marks_both('<', '>')
}

pub(super) struct Uncommented {
    pub text: String,
    /// Whether a comment held a key.
    pub dropped_key: bool,
}

/// A key that is commented out has been withdrawn, and must not be trusted.
pub(super) fn without_comments(text: &str) -> Uncommented {
    let mut kept = Uncommented { text: String::with_capacity(text.len()), dropped_key: false };
    let (mut rest, mut in_string, mut in_pem, mut at_line_start) = (text, false, false, true);
    while let Some(first) = rest.chars().next() {
        let is_apart = kept.text.chars().next_back().is_none_or(|last| {
            let opens_block = || rest.starts_with("<!--") || rest.starts_with("/*");
            last.is_whitespace()
                || "{}[],;".contains(last)
                || "(>\"".contains(last) && opens_block()
        });
        let comment = (!in_string && is_apart).then(|| comment_at(rest, at_line_start, in_pem));
        if let Some(comment) = comment.flatten() {
            kept.dropped_key |= mentions_key(comment);
            rest = &rest[comment.len()..];
            continue;
        }
        in_pem = rest.starts_with(PEM_START) || in_pem && !rest.starts_with(PEM_END);
        in_string = first != '\n' && in_string != (first == '"');
        at_line_start = first == '\n' || at_line_start && first.is_whitespace();
        // An escaped quote ends no string.
        let length =
            if rest.starts_with("\\\"") || rest.starts_with("\\\\") { 2 } else { first.len_utf8() };
        kept.text.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    kept
}

/// The comment that `text` starts with. One that is never closed runs to the end.
fn comment_at(text: &str, at_line_start: bool, in_pem: bool) -> Option<&str> {
    let through = |end: &str| &text[..text.find(end).map_or(text.len(), |at| at + end.len())];
    let line = || &text[..text.find(['\n', '\r']).unwrap_or(text.len())];
    // A line of base64 can start with two slashes.
    let is_base64 = || {
        in_pem
            || line()
                .trim_end()
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
    };
    let starts = |marks: &[&str]| marks.iter().any(|mark| text.starts_with(mark));
    match () {
        () if starts(&["/*"]) => Some(through("*/")),
        () if starts(&["<!--"]) => Some(through("-->")),
        () if starts(&["#"]) || starts(&["//"]) && !is_base64() => Some(line()),
        () if at_line_start && starts(&[";", "-- ", "REM ", "rem "]) => Some(line()),
        () => None,
    }
}

/// JSON as a log, a Python console or a word processor rewrites it, with its own quotes back.
pub(super) fn requoted(text: &str) -> Option<String> {
    const QUOTINGS: [(&str, &str); 9] = [
        ("\\\\\\\"", "\\\\\\\""),
        ("\\\"", "\\\""),
        ("\"\"", "\"\""),
        ("'", "'"),
        ("“", "”"),
        ("”", "”"),
        ("„", "“"),
        ("‘", "’"),
        ("&quot;", "&quot;"),
    ];
    let names_member = |(open, close): &(&str, &str)| {
        ["kty", "keys"].iter().any(|name| text.contains(&format!("{open}{name}{close}")))
    };
    let (open, close) = QUOTINGS.into_iter().find(names_member)?;
    let text = text.replace(open, "\"").replace(close, "\"");
    Some(if open.starts_with('\\') { text.replace("\\n", " ").replace("\\r", " ") } else { text })
}

/// The keys in a JSON log line, if one of its members quotes them and nothing else has any.
pub(super) fn in_json_log(text: &str) -> Option<String> {
    if !text.contains("\\\"kty") {
        return None;
    }
    let line = Json::parse(text).ok()?;
    let mut holders = line.members().iter().filter(|(_, value)| mentions_key(&value.to_string()));
    let (_, only) =
        holders.next().filter(|_| line.get("kty").is_none() && holders.next().is_none())?;
    only.as_str().map(str::to_owned)
}

/// Undoes the escapes that PEM gains in JSON and in environment files.
pub(super) fn unescaped(text: &str) -> String {
    const ESCAPES: [(&str, &str); 5] =
        [("\\n", "\n"), ("\\r", ""), ("\\/", "/"), ("\\u003d", "="), ("\\u002B", "+")];
    ESCAPES.iter().fold(text.to_owned(), |text, (escape, plain)| text.replace(escape, plain))
}

/// The DER of each PEM block, or nothing if one of them is broken.
pub(super) fn pem_blocks(text: &str) -> Option<Vec<Vec<u8>>> {
    let text = unescaped(text);
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut blocks = pem::parse_many(lines.join("\n")).ok()?;
    if blocks.len() != text.matches(PEM_START).count() {
        return None;
    }
    blocks.retain(|block| block.tag() != "EC PARAMETERS");
    Some(blocks.into_iter().map(pem::Pem::into_contents).collect())
}
