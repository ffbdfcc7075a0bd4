//! The encoding of every JOSE segment and key member (RFC 7515 §2).

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{DecodeError, Engine, alphabet};

/// Reads `=` so that a padded token can be explained; whether to accept one is decided elsewhere.
const CONFIG: GeneralPurposeConfig = GeneralPurposeConfig::new()
    .with_encode_padding(false)
    .with_decode_padding_mode(DecodePaddingMode::Indifferent);
const URL_SAFE: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, CONFIG);
const STANDARD: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, CONFIG);

pub(super) fn in_alphabet(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_')
}

/// Encodes without padding.
pub fn encode(bytes: &[u8]) -> String {
    URL_SAFE.encode(bytes)
}

/// Decodes. Unused bits must be zero, so that no two spellings give the same bytes.
pub fn decode(text: &str) -> Result<Vec<u8>, DecodeError> {
    URL_SAFE.decode(text)
}

/// Decodes the standard alphabet of PEM and `x5c`, which may be wrapped over lines.
pub(super) fn decode_standard(text: &str) -> Option<Vec<u8>> {
    let joined: String = text.split_whitespace().collect();
    STANDARD.decode(joined.as_str()).ok()
}
