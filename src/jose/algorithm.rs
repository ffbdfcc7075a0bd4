//! The signature algorithms (RFC 7518 §3, RFC 8037, RFC 9864) and the keys that each needs.

use crate::words::{listed, quoted};

/// A supported value of `alg`. `none` is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Algorithm {
    name: &'static str,
    pub(super) scheme: Scheme,
    pub(super) hash: Hash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scheme {
    RsaPkcs1,
    RsaPss,
    Ecdsa(Curve),
    Ed25519,
    Hmac,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hash {
    Sha256 = 32,
    Sha384 = 48,
    Sha512 = 64,
}

/// A NIST curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// P-256.
    P256,
    /// P-384.
    P384,
    /// P-521.
    P521,
}

impl Curve {
    pub(super) const ALL: [Self; 3] = [Self::P256, Self::P384, Self::P521];

    pub(super) fn coordinate_bytes(self) -> usize {
        match self {
            Self::P256 => 32,
            Self::P384 => 48,
            Self::P521 => 66,
        }
    }
}

/// What a key is. It serves only the algorithms of its own kind (RFC 8725 §3.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// An RSA public key.
    Rsa,
    /// A point on a NIST curve.
    Ec(Curve),
    /// An Ed25519 public key.
    Ed25519,
    /// A shared secret.
    Secret,
}

impl KeyKind {
    /// `RSA`, `P-256`, `Ed25519` or `shared secret`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rsa => "RSA",
            Self::Ec(Curve::P256) => "P-256",
            Self::Ec(Curve::P384) => "P-384",
            Self::Ec(Curve::P521) => "P-521",
            Self::Ed25519 => "Ed25519",
            Self::Secret => "shared secret",
        }
    }
}

impl Algorithm {
    /// RSASSA-PKCS1-v1_5 with SHA-256.
    pub const RS256: Self = Self::new("RS256", Scheme::RsaPkcs1, Hash::Sha256);
    /// ECDSA on P-256 with SHA-256.
    pub const ES256: Self = Self::new("ES256", Scheme::Ecdsa(Curve::P256), Hash::Sha256);
    /// Ed25519 under its older name, which most libraries know.
    pub const EDDSA: Self = Self::new("EdDSA", Scheme::Ed25519, Hash::Sha512);
    /// Ed25519 under its fully specified name.
    pub const ED25519: Self = Self::new("Ed25519", Scheme::Ed25519, Hash::Sha512);

    /// Every supported algorithm.
    pub const ALL: [Self; 14] = [
        Self::RS256,
        Self::new("RS384", Scheme::RsaPkcs1, Hash::Sha384),
        Self::new("RS512", Scheme::RsaPkcs1, Hash::Sha512),
        Self::new("PS256", Scheme::RsaPss, Hash::Sha256),
        Self::new("PS384", Scheme::RsaPss, Hash::Sha384),
        Self::new("PS512", Scheme::RsaPss, Hash::Sha512),
        Self::ES256,
        Self::new("ES384", Scheme::Ecdsa(Curve::P384), Hash::Sha384),
        Self::new("ES512", Scheme::Ecdsa(Curve::P521), Hash::Sha512),
        Self::EDDSA,
        Self::ED25519,
        Self::new("HS256", Scheme::Hmac, Hash::Sha256),
        Self::new("HS384", Scheme::Hmac, Hash::Sha384),
        Self::new("HS512", Scheme::Hmac, Hash::Sha512),
    ];

    const fn new(name: &'static str, scheme: Scheme, hash: Hash) -> Self {
        Self { name, scheme, hash }
    }

    /// The algorithm that has exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name == name)
    }

    /// Reads one of `choices` from a policy. An error names the valid choices.
    pub fn among(choices: &[Self], name: &str) -> Result<Self, String> {
        Self::named(name).filter(|algorithm| choices.contains(algorithm)).ok_or_else(|| {
            let valid = Self::list(choices, "or");
            format!("The algorithm {} is not supported: use {valid}.", quoted(name))
        })
    }

    /// The names of `algorithms` for a sentence, with `last` as the final joining word.
    pub fn list(algorithms: &[Self], last: &str) -> String {
        listed(&algorithms.iter().map(|algorithm| algorithm.name).collect::<Vec<_>>(), last)
    }

    /// The value of `alg`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The kind of key that it needs.
    pub fn key_kind(self) -> KeyKind {
        match self.scheme {
            Scheme::RsaPkcs1 | Scheme::RsaPss => KeyKind::Rsa,
            Scheme::Ecdsa(curve) => KeyKind::Ec(curve),
            Scheme::Ed25519 => KeyKind::Ed25519,
            Scheme::Hmac => KeyKind::Secret,
        }
    }

    /// The length of its signatures, unless that depends on the key.
    pub(super) fn signature_bytes(self) -> Option<usize> {
        match self.scheme {
            Scheme::RsaPkcs1 | Scheme::RsaPss => None,
            Scheme::Ecdsa(curve) => Some(2 * curve.coordinate_bytes()),
            Scheme::Ed25519 | Scheme::Hmac => Some(self.hash as usize),
        }
    }
}
