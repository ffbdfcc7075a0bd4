//! A reader's keys and shared secret, read as one set.

use crate::jose::{Jws, Key, KeySet, KeysError, MAX_KEY_BYTES, Suite, base64url};

/// How the text of a shared secret spells its bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SecretEncoding {
    /// Exactly its UTF-8 bytes.
    #[default]
    Text,
    /// Base64, in either alphabet.
    Base64,
    /// Two hexadecimal digits a byte.
    Hex,
}

impl SecretEncoding {
    /// Every encoding.
    pub const ALL: [Self; 3] = [Self::Text, Self::Base64, Self::Hex];

    /// Its name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Base64 => "base64",
            Self::Hex => "hex",
        }
    }

    fn decode(self, secret: &str) -> Option<Vec<u8>> {
        match self {
            Self::Text => Some(secret.into()),
            Self::Base64 => base64url::decode_either(secret),
            Self::Hex => {
                let digits: String = secret.split_whitespace().collect::<String>().replace(':', "");
                base16ct::mixed::decode_vec(digits.strip_prefix("0x").unwrap_or(&digits)).ok()
            }
        }
    }
}

/// The keys to judge by, or why they cannot be read.
#[derive(Clone, PartialEq)]
pub struct Keyring {
    set: Result<KeySet, KeysError>,
    secret: String,
    encoding: SecretEncoding,
}

impl Keyring {
    /// Reads key text and a shared secret, either of which may be empty.
    pub fn read(keys: &str, secret: &str, encoding: SecretEncoding) -> Self {
        if secret.len() > MAX_KEY_BYTES {
            return Self { set: Err(KeysError::TooLong), secret: String::new(), encoding };
        }
        let set = KeySet::read(keys).and_then(|mut set| {
            if !secret.is_empty() {
                set.add_secret(encoding.decode(secret).ok_or(KeysError::Secret(encoding.name()))?);
            }
            Ok(set)
        });
        Self { set, secret: secret.into(), encoding }
    }

    /// The keys, the secret among them.
    pub fn set(&self) -> Result<&KeySet, &KeysError> {
        self.set.as_ref()
    }

    /// A sentence on how the secret was misread, if it was: which reading did sign `jws`.
    pub(super) fn other_reading(&self, jws: &Jws) -> Option<String> {
        let secret = self.secret.as_str();
        let bare = secret.trim().trim_matches(['\u{feff}', '"', '\'']);
        let in_force = self.encoding.decode(secret);
        let signed = |bytes: Option<Vec<u8>>| {
            bytes != in_force
                && bytes.is_some_and(|bytes| Suite::ALL.is_secret_of(&Key::secret(bytes), jws))
        };
        if secret.is_empty() {
            return None;
        }
        if secret.contains(char::REPLACEMENT_CHARACTER) {
            let lost = "Some of its bytes are not text, and were lost when it was read. Give it as \
                        base64 or hex, and set its encoding (secretEncoding).";
            return Some(lost.into());
        }
        let encodings = SecretEncoding::ALL.into_iter();
        let decoding = |encoding: &SecretEncoding| {
            signed(encoding.decode(if *encoding == SecretEncoding::Text { secret } else { bare }))
        };
        if let Some(name) = encodings.filter(decoding).map(SecretEncoding::name).next() {
            return Some(format!(
                "The secret matches when it is read as {name}: set its encoding (secretEncoding) \
                 to {name}."
            ));
        }
        let edits = [
            (secret.trim_end_matches(['\r', '\n']).to_owned(), "without the line break at its end"),
            (secret.trim().to_owned(), "without the white space around it"),
            (bare.to_owned(), "without the quotes or byte order mark around it"),
            (format!("{secret}\n"), "with a line break at its end, as a file may have"),
        ];
        let (_, how) = edits.into_iter().find(|(text, _)| signed(Some(text.as_str().into())))?;
        Some(format!("The secret matches {how}."))
    }
}

impl From<KeySet> for Keyring {
    fn from(set: KeySet) -> Self {
        Self { set: Ok(set), secret: String::new(), encoding: SecretEncoding::Text }
    }
}
