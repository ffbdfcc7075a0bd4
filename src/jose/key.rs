//! A verification key, and what it may be used for.

use super::algorithm::{Algorithm, Curve, KeyKind};
use crate::words::quoted;
use std::fmt;

/// RFC 7518 §3.3.
const MIN_RSA_BITS: usize = 2048;
/// Bounds the time that one verification can take.
const MAX_RSA_BITS: usize = 8192;

/// A key that verifies. It never holds the private half of a key pair.
#[derive(Clone, PartialEq, Eq)]
pub struct Key {
    /// Its `kid`.
    pub id: Option<String>,
    /// The one algorithm that its `alg` restricts it to.
    pub only: Option<Algorithm>,
    pub(super) material: Material,
}

/// Kept as bytes: the arithmetic is set up only for the key that gets used, not for a whole set.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Material {
    Rsa { modulus: Vec<u8>, exponent: Vec<u8> },
    Ec { curve: Curve, sec1_point: Vec<u8> },
    Ed25519([u8; 32]),
    Secret(Vec<u8>),
}

impl Material {
    pub(super) fn rsa(modulus: &[u8], exponent: &[u8]) -> Self {
        // DER, and some JWK writers, put a zero before a high bit.
        let trimmed = |bytes: &[u8]| bytes.iter().copied().skip_while(|byte| *byte == 0).collect();
        Self::Rsa { modulus: trimmed(modulus), exponent: trimmed(exponent) }
    }
}

/// A key as it was read.
pub(super) struct Imported {
    pub key: Key,
    pub was_private: bool,
}

impl Imported {
    pub fn new(material: Material, was_private: bool) -> Self {
        Self { key: Key { id: None, only: None, material }, was_private }
    }
}

/// Why a key cannot be used. `Display` continues a sentence such as "The key …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyError {
    /// Its `use`, `key_ops` or `alg`, given here, is not for verifying signatures.
    OtherPurpose(&'static str, String),
    /// A type or curve that is not supported, named where the key names it.
    UnknownType(Option<String>),
    /// This member is missing or cannot be decoded.
    Member(&'static str),
    /// DER that is no key or certificate.
    Unrecognised,
    /// A private key under a passphrase.
    Encrypted,
    /// A public key where a shared secret belongs.
    PublicAsSecret,
    /// It stands in a comment.
    CommentedOut,
    /// An RSA modulus of this many bits.
    RsaSize(usize),
    /// A secret of this many bytes, for an algorithm that needs more.
    ShortSecret(usize, Algorithm),
}

impl Key {
    /// A shared secret of exactly these bytes.
    pub fn secret(bytes: Vec<u8>) -> Self {
        Self { id: None, only: None, material: Material::Secret(bytes) }
    }

    /// What it is.
    pub fn kind(&self) -> KeyKind {
        match self.material {
            Material::Rsa { .. } => KeyKind::Rsa,
            Material::Ec { curve, .. } => KeyKind::Ec(curve),
            Material::Ed25519(_) => KeyKind::Ed25519,
            Material::Secret(_) => KeyKind::Secret,
        }
    }

    /// Whether it is of the kind that `algorithm` needs, and not reserved for another.
    pub fn fits(&self, algorithm: Algorithm) -> bool {
        self.kind() == algorithm.key_kind() && self.only.is_none_or(|only| only == algorithm)
    }

    /// Refuses a key too weak, or too large, to use with `algorithm` (RFC 7518 §3.2, §3.3).
    pub fn check_size(&self, algorithm: Algorithm) -> Result<(), KeyError> {
        match &self.material {
            Material::Rsa { modulus, .. } => {
                let unused = modulus.first().map_or(0, |top| top.leading_zeros() as usize);
                match modulus.len() * 8 - unused {
                    MIN_RSA_BITS..=MAX_RSA_BITS => Ok(()),
                    bits => Err(KeyError::RsaSize(bits)),
                }
            }
            Material::Secret(secret) if secret.len() < algorithm.hash as usize => {
                Err(KeyError::ShortSecret(secret.len(), algorithm))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.kind() == KeyKind::Secret { "" } else { " key" };
        let id = self.id.as_deref().map(|id| format!(" {}", quoted(id))).unwrap_or_default();
        write!(f, "{}{noun}{id}", self.kind().name())
    }
}

/// Like `Display`, so that a secret cannot reach a log.
impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherPurpose(member, value) => {
                write!(f, "is not for verifying the supported signatures (its {member} is {value})")
            }
            Self::UnknownType(Some(name)) => write!(f, "has the unknown type {}", quoted(name)),
            Self::UnknownType(None) => write!(f, "has an unknown type or curve"),
            Self::Member(name) => write!(f, "has no valid {name}"),
            Self::Unrecognised => write!(f, "is not a whole key or certificate"),
            Self::Encrypted => {
                write!(f, "is an encrypted private key; only the public key is needed")
            }
            Self::PublicAsSecret => {
                write!(
                    f,
                    "is a public key, which is never used as an HMAC secret: anyone could sign"
                )
            }
            Self::CommentedOut => write!(f, "is commented out"),
            Self::RsaSize(bits @ ..MIN_RSA_BITS) => {
                write!(f, "has only {bits} bits; RSA needs at least {MIN_RSA_BITS}")
            }
            Self::RsaSize(bits) => write!(f, "has {bits} bits, past the limit of {MAX_RSA_BITS}"),
            Self::ShortSecret(bytes, algorithm) => write!(
                f,
                "is too short: it has {bytes} bytes, and {} needs at least {}",
                algorithm.name(),
                algorithm.hash as usize
            ),
        }
    }
}
