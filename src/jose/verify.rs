//! Checking a signature with one key.

use super::algorithm::{Algorithm, Curve, Hash, Scheme};
use super::key::{Key, Material};
use super::{Jws, der_outline};
use hmac::digest::{FixedOutputReset, const_oid::AssociatedOid};
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::{BoxedUint, Pkcs1v15Sign, Pss};
use sha2::{Digest, Sha256, Sha384, Sha512};
use std::fmt;

/// Proof that a signature was checked and matched. Only [`Suite::verify`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verified(());

/// Why a signature proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignatureError {
    /// It was not made over these bytes with this key.
    Mismatch,
    /// It has the wrong length in bytes.
    Length {
        /// What the token has.
        found: usize,
        /// What the algorithm and key give.
        expected: usize,
    },
    /// It is ECDSA in DER, where JWS wants two fixed-width integers (RFC 7518 §3.4).
    Der,
    /// The key is not a valid one for this algorithm.
    InvalidKey,
}

/// The algorithms that a verifier has code for. A signature in any other is refused.
#[derive(Clone, Copy, Debug)]
pub struct Suite(fn(&Material, Algorithm, &Jws) -> Option<bool>);

impl Suite {
    /// Every [`Algorithm`].
    pub const ALL: Self = Self(any_algorithm);
    /// RS256, ES256 and HS256. A page whose tokens are all its own need not download the rest.
    pub const COMMON: Self = Self(common_algorithm);
    /// Ed25519 alone, for the same reason.
    pub const ED25519: Self = Self(only_ed25519);

    /// Checks the signature of `token` as `algorithm`, whatever its header says.
    pub fn verify(
        self,
        key: &Key,
        algorithm: Algorithm,
        token: &Jws,
    ) -> Result<Verified, SignatureError> {
        if !key.fits(algorithm) || key.check_size(algorithm).is_err() {
            return Err(SignatureError::InvalidKey);
        }
        key.check_length(algorithm, &token.signature)?;
        match self.0(&key.material, algorithm, token) {
            Some(true) => Ok(Verified(())),
            Some(false) => Err(SignatureError::Mismatch),
            None => Err(SignatureError::InvalidKey),
        }
    }

    /// Whether `key` is the secret that `token` was signed with, however short. That explains a
    /// refusal, and proves nothing.
    pub fn is_secret_of(self, key: &Key, token: &Jws) -> bool {
        let algorithm = Algorithm::named(token.algorithm_name());
        let algorithm = algorithm.filter(|named| named.scheme == Scheme::Hmac && key.fits(*named));
        algorithm.and_then(|algorithm| self.0(&key.material, algorithm, token)) == Some(true)
    }
}

impl Key {
    /// Checks the signature of `token` as `algorithm`, whatever its header says.
    pub fn verify(&self, algorithm: Algorithm, token: &Jws) -> Result<Verified, SignatureError> {
        Suite::ALL.verify(self, algorithm, token)
    }

    fn check_length(&self, algorithm: Algorithm, signature: &[u8]) -> Result<(), SignatureError> {
        let expected = match &self.material {
            Material::Rsa { modulus, .. } => modulus.len(),
            _ => algorithm.signature_bytes().unwrap_or_default(),
        };
        match signature.len() {
            found if found == expected => Ok(()),
            _ if der_outline::is_signature(signature) => Err(SignatureError::Der),
            found => Err(SignatureError::Length { found, expected }),
        }
    }
}

// Each of these says whether the signature matches; nothing where the material is not a valid key.

fn any_algorithm(material: &Material, algorithm: Algorithm, token: &Jws) -> Option<bool> {
    let with_hash = match algorithm.hash {
        Hash::Sha256 => any_scheme::<Sha256>,
        Hash::Sha384 => any_scheme::<Sha384>,
        Hash::Sha512 => any_scheme::<Sha512>,
    };
    with_hash(material, algorithm.scheme, token)
}

fn common_algorithm(material: &Material, algorithm: Algorithm, token: &Jws) -> Option<bool> {
    (algorithm.hash == Hash::Sha256)
        .then(|| common_scheme::<Sha256>(material, algorithm.scheme, token))?
}

fn only_ed25519(material: &Material, _: Algorithm, token: &Jws) -> Option<bool> {
    let Material::Ed25519(key) = material else { return None };
    ed25519(key, token.signing_input(), &token.signature)
}

macro_rules! ecdsa {
    ($curve:ident, $point:expr, $digest:expr, $signature:expr) => {{
        let key = $curve::ecdsa::VerifyingKey::from_sec1_bytes($point).ok()?;
        let signature = $curve::ecdsa::Signature::from_slice($signature);
        signature.is_ok_and(|signature| key.verify_prehash(&$digest, &signature).is_ok())
    }};
}

fn any_scheme<D>(material: &Material, scheme: Scheme, token: &Jws) -> Option<bool>
where
    D: Digest + EagerHash + FixedOutputReset + AssociatedOid,
{
    let (input, signature) = (token.signing_input(), token.signature.as_slice());
    Some(match (scheme, material) {
        // The salt is as long as the hash (RFC 7518 §3.5), which is `Pss::new`'s choice.
        (Scheme::RsaPss, Material::Rsa { modulus, exponent }) => rsa_key(modulus, exponent)?
            .verify(Pss::<D>::new(), &D::digest(input), signature)
            .is_ok(),
        (Scheme::Ecdsa(Curve::P384), Material::Ec { sec1_point, .. }) => {
            ecdsa!(p384, sec1_point, D::digest(input), signature)
        }
        (Scheme::Ecdsa(Curve::P521), Material::Ec { sec1_point, .. }) => {
            ecdsa!(p521, sec1_point, D::digest(input), signature)
        }
        (Scheme::Ed25519, Material::Ed25519(key)) => ed25519(key, input, signature)?,
        _ => common_scheme::<D>(material, scheme, token)?,
    })
}

fn common_scheme<D>(material: &Material, scheme: Scheme, token: &Jws) -> Option<bool>
where
    D: Digest + EagerHash + AssociatedOid,
{
    let (input, signature) = (token.signing_input(), token.signature.as_slice());
    Some(match (scheme, material) {
        (Scheme::RsaPkcs1, Material::Rsa { modulus, exponent }) => {
            let key = rsa_key(modulus, exponent)?;
            key.verify(Pkcs1v15Sign::new::<D>(), &D::digest(input), signature).is_ok()
        }
        (Scheme::Ecdsa(Curve::P256), Material::Ec { sec1_point, .. }) => {
            ecdsa!(p256, sec1_point, D::digest(input), signature)
        }
        (Scheme::Hmac, Material::Secret(secret)) => {
            let mac = <Hmac<D> as KeyInit>::new_from_slice(secret).ok()?;
            mac.chain_update(input).verify_slice(signature).is_ok()
        }
        _ => return None,
    })
}

fn rsa_key(modulus: &[u8], exponent: &[u8]) -> Option<rsa::PublicKey> {
    let [modulus, exponent] = [modulus, exponent].map(BoxedUint::from_be_slice_vartime);
    rsa::PublicKey::new(modulus, exponent).ok()
}

/// Stricter than RFC 8032: a small-order key, which would match almost any message, is refused.
fn ed25519(key: &[u8; 32], input: &[u8], signature: &[u8]) -> Option<bool> {
    let key = ed25519_dalek::VerifyingKey::from_bytes(key).ok()?;
    let signature = ed25519_dalek::Signature::from_slice(signature);
    Some(signature.is_ok_and(|signature| key.verify_strict(input, &signature).is_ok()))
}

impl fmt::Display for SignatureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mismatch => {
                write!(f, "The token was changed after signing, or another key signed it.")
            }
            Self::Length { found: 0, .. } => {
                write!(f, "It has been stripped, or the token truncated.")
            }
            Self::Length { found, expected } => write!(
                f,
                "It has {found} bytes where {expected} are expected: the token is {}, or another \
                 key signed it.",
                if found < expected { "truncated" } else { "run into other text" }
            ),
            Self::Der => write!(
                f,
                "It is DER-encoded, as OpenSSL and Java write ECDSA; JWS needs r and s side by side."
            ),
            Self::InvalidKey => write!(f, "That is not a valid public key."),
        }
    }
}
