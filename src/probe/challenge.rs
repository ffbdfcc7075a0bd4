//! Reading `WWW-Authenticate` (RFC 6750 §3).

use std::collections::BTreeSet;

/// What a refusal says about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Challenge {
    pub is_present: bool,
    pub error: Option<String>,
    pub description: Option<String>,
    /// The scopes that the agent asks for, with spaces between them.
    pub scope: Option<String>,
}

impl Challenge {
    pub fn read(header: &str) -> Self {
        let mut challenge = Self { is_present: !header.trim().is_empty(), ..Self::default() };
        let mut rest = header;
        while let Some((before, after)) = rest.split_once('=') {
            let (value, after) = value(after.trim_start());
            let name = before.trim_end().rsplit([' ', ',']).next().unwrap_or_default();
            match name.to_ascii_lowercase().as_str() {
                "error" => challenge.error = Some(value),
                "error_description" => challenge.description = Some(value),
                "scope" => challenge.scope = Some(value),
                _ => {}
            }
            rest = after;
        }
        challenge
    }

    /// Without any part of `token`, which some servers repeat in their explanation.
    pub fn without(mut self, token: &str) -> Self {
        const SHORTEST_SECRET: usize = 8;
        let width = token.len().clamp(1, SHORTEST_SECRET);
        let parts: BTreeSet<&[u8]> = token.as_bytes().windows(width).collect();
        let is_secret =
            |word: &str| word.as_bytes().windows(width).any(|part| parts.contains(part));
        for text in [&mut self.error, &mut self.description, &mut self.scope].into_iter().flatten()
        {
            let words = text.split(' ').map(|word| if is_secret(word) { "…" } else { word });
            *text = words.collect::<Vec<_>>().join(" ");
        }
        self
    }
}

/// A token or a quoted string (RFC 9110 §5.6), and what follows it.
fn value(text: &str) -> (String, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        let (value, rest) = text.split_once([',', ' ']).unwrap_or((text, ""));
        return (value.into(), rest);
    };
    let (mut value, mut characters) = (String::new(), quoted.chars());
    while let Some(character) = characters.next().filter(|character| *character != '"') {
        value.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    (value, characters.as_str())
}
