//! The encoding of every JOSE segment and key member (RFC 7515 §2).

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{DecodeError, Engine, alphabet};

/// Reads `=` so that a padded token can be explained; whether to accept one is decided elsewhere.
const CONFIG: GeneralPurposeConfig = GeneralPurposeConfig::new()
    .with_encode_padding(false)
    .with_decode_padding_mode(DecodePaddingMode::Indifferent);
const URL_SAFE: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, CONFIG);

pub(super) fn in_alphabet(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_')
}

pub(super) fn in_either_alphabet(c: char) -> bool {
    in_alphabet(c) || matches!(c, '+' | '/')
}

/// Encodes without padding.
pub fn encode(bytes: &[u8]) -> String {
    URL_SAFE.encode(bytes)
}

/// Decodes. Unused bits must be zero, so that no two spellings give the same bytes.
pub fn decode(text: &str) -> Result<Vec<u8>, DecodeError> {
    URL_SAFE.decode(text)
}

/// Decodes this alphabet or the standard one of PEM and `x5c`, which may be wrapped over lines.
pub fn decode_either(text: &str) -> Option<Vec<u8>> {
    let joined: String = text.split_whitespace().collect();
    decode(&joined.replace('+', "-").replace('/', "_")).ok()
}
