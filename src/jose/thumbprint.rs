//! The hashes by which a token names a key, a certificate or another token.

use super::key::{Key, Material};
use super::{base64url, der_key, key_text};
use crate::json::Json;
use sha2::{Digest, Sha256};
use std::fmt;

/// The longest text that is read as a certificate, with its chain.
pub const MAX_CERTIFICATE_BYTES: usize = 64 * 1024;

/// SHA-256 in base64url, as `ath`, `jkt` and `x5t#S256` hold it.
pub fn digest(bytes: &[u8]) -> String {
    base64url::encode(&Sha256::digest(bytes))
}

impl Key {
    /// Its JWK thumbprint (RFC 7638).
    pub fn thumbprint(&self) -> String {
        digest(self.bare_jwk().to_string().as_bytes())
    }

    /// The members that a JWK of this key requires, in the order of their names.
    pub(super) fn bare_jwk(&self) -> Json {
        let encode = |bytes: &[u8]| Json::from(base64url::encode(bytes));
        let curve = ("crv", self.kind().name().into());
        Json::object(match &self.material {
            Material::Rsa { modulus, exponent } => {
                vec![("e", encode(exponent)), ("kty", "RSA".into()), ("n", encode(modulus))]
            }
            Material::Ec { sec1_point, .. } => {
                let point = sec1_point.get(1..).unwrap_or_default();
                let (x, y) = point.split_at(point.len() / 2);
                vec![curve, ("kty", "EC".into()), ("x", encode(x)), ("y", encode(y))]
            }
            Material::Ed25519(x) => vec![curve, ("kty", "OKP".into()), ("x", encode(x))],
            Material::Secret(secret) => vec![("k", encode(secret)), ("kty", "oct".into())],
        })
    }
}

/// Why text is not a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CertificateError {
    /// Past [`MAX_CERTIFICATE_BYTES`].
    TooLong,
    /// A DER file, read as text.
    Binary,
    /// It holds no whole certificate.
    Unrecognised,
}

/// The `x5t#S256` of the first certificate in `text` (RFC 8705 §3.1). It may be PEM, bare base64,
/// or either as a proxy forwards it in a header.
pub fn certificate_thumbprint(text: &str) -> Result<String, CertificateError> {
    if text.len() > MAX_CERTIFICATE_BYTES {
        return Err(CertificateError::TooLong);
    }
    if text.contains('\0') {
        return Err(CertificateError::Binary);
    }
    let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    let text = key_text::without_comments(key_text::unwrapped(&text)).text;
    let documents = match key_text::pem_blocks(&text) {
        Some(blocks) if !blocks.is_empty() => blocks,
        // RFC 9440 puts colons around it.
        _ => base64url::decode_either(text.trim_matches(':')).into_iter().collect(),
    };
    let certificate = documents.iter().find(|document| der_key::is_certificate(document));
    certificate.map(|der| digest(der)).ok_or(CertificateError::Unrecognised)
}

impl fmt::Display for CertificateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLong => "The certificate text is longer than the limit of 64 KiB.",
            Self::Binary => {
                "The certificate is binary DER or UTF-16. For DER, paste what this prints: \
                 openssl x509 -inform der -in FILE"
            }
            Self::Unrecognised => "The certificate text holds no whole X.509 certificate.",
        })
    }
}

impl std::error::Error for CertificateError {}
