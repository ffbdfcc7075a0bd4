//! A reader's text as a string literal: printable ASCII only, so no file encoding can change it.

/// How a language spells a character by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Escapes {
    /// Java: `\uXXXX` for each UTF-16 unit.
    Utf16,
    /// Python and Go: `\UXXXXXXXX`.
    Wide,
    /// JavaScript and Rust: `\u{X}`.
    Braced,
}

impl Escapes {
    pub(super) fn literal(self, text: &str) -> String {
        let mut out = String::from('"');
        for character in text.chars() {
            let number = u32::from(character);
            match (character, self) {
                // Java reads \u before it reads strings, so these four must have their short forms.
                ('"', _) => out.push_str("\\\""),
                ('\\', _) => out.push_str("\\\\"),
                ('\n', _) => out.push_str("\\n"),
                ('\r', _) => out.push_str("\\r"),
                (' '..='~', _) => out.push(character),
                (_, Self::Wide) => out.push_str(&format!("\\U{number:08x}")),
                (_, Self::Braced) => out.push_str(&format!("\\u{{{number:x}}}")),
                (_, Self::Utf16) => {
                    for unit in character.encode_utf16(&mut [0; 2]) {
                        out.push_str(&format!("\\u{:04x}", u32::from(*unit)));
                    }
                }
            }
        }
        out + "\""
    }
}
