//! Signing, for the lessons' fictional issuers and the test kit.
//!
//! Every scheme is deterministic here, so the same key and claims give the same token.

use super::algorithm::{Algorithm, Curve, Hash, KeyKind, Scheme};
use super::base64url;
use crate::json::Json;
use chacha20::{ChaCha20Rng, rand_core::SeedableRng};
use hmac::digest::{FixedOutputReset, const_oid::AssociatedOid};
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use p256::ecdsa::signature::Signer;
use rsa::{BoxedUint, Pkcs1v15Sign, Pss, traits::PublicKeyParts};
use sha2::{Digest, Sha256, Sha384, Sha512};
use std::{fmt, sync::Arc};

/// A private key or shared secret, for one algorithm.
#[derive(Clone)]
pub struct SigningKey {
    algorithm: Algorithm,
    /// The members of the JWK that verifies its signatures.
    members: Members,
    sign: Arc<Sign>,
}

type Members = Vec<(&'static str, Json)>;

/// A function, not an enum of schemes, so that a lesson links only the schemes that it constructs.
type Sign = dyn Fn(&[u8]) -> Option<Vec<u8>> + Send + Sync;

/// The numbers given do not make a key that can sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SigningError;

/// The first two segments of a token.
pub fn signing_input(header: &Json, claims: &Json) -> String {
    let encode = |part: &Json| base64url::encode(part.to_string().as_bytes());
    format!("{}.{}", encode(header), encode(claims))
}

/// The three curves' crates have the same items, but no trait in common that is simple to name.
macro_rules! ecdsa {
    ($curve:ident, $algorithm:expr, $scalar:expr) => {{
        let key = $curve::ecdsa::SigningKey::from_slice($scalar).map_err(|_| SigningError)?;
        let members = ec_members($algorithm, key.verifying_key().to_sec1_point(false).as_bytes());
        Ok(SigningKey::new($algorithm, members, move |input| {
            let signature: $curve::ecdsa::Signature = key.try_sign(input).ok()?;
            Some(signature.to_vec())
        }))
    }};
}

impl SigningKey {
    /// An RS256 key from its two big-endian primes, with the exponent 65537.
    pub fn rsa(p: &[u8], q: &[u8]) -> Result<Self, SigningError> {
        Ok(Self::pkcs1::<Sha256>(Algorithm::RS256, rsa_key(p, q)?))
    }

    /// An ES256 key from its scalar. About one random scalar in four billion is out of range.
    pub fn p256(scalar: &[u8; 32]) -> Result<Self, SigningError> {
        ecdsa!(p256, Algorithm::ES256, scalar)
    }

    /// An Ed25519 key from its seed. It goes by `EdDSA`.
    pub fn ed25519(seed: &[u8; 32]) -> Self {
        let key = ed25519_dalek::SigningKey::from_bytes(seed);
        let x = encoded(key.verifying_key().as_bytes());
        let members = vec![("kty", "OKP".into()), ("crv", "Ed25519".into()), ("x", x)];
        Self::new(Algorithm::EDDSA, members, move |input| Some(key.sign(input).to_bytes().to_vec()))
    }

    /// A key for any algorithm, from exactly [`Self::secret_bytes`] bytes: two RSA primes side by
    /// side, a scalar, a seed or a shared secret.
    pub fn from_secret(algorithm: Algorithm, secret: &[u8]) -> Result<Self, SigningError> {
        if secret.len() != Self::secret_bytes(algorithm) {
            return Err(SigningError);
        }
        match algorithm.hash {
            Hash::Sha256 => Self::with_hash::<Sha256>(algorithm, secret),
            Hash::Sha384 => Self::with_hash::<Sha384>(algorithm, secret),
            Hash::Sha512 => Self::with_hash::<Sha512>(algorithm, secret),
        }
    }

    /// How long a secret [`Self::from_secret`] takes. RSA keys have 2048 bits.
    pub fn secret_bytes(algorithm: Algorithm) -> usize {
        match algorithm.key_kind() {
            KeyKind::Rsa => 256,
            KeyKind::Ec(curve) => curve.coordinate_bytes(),
            KeyKind::Ed25519 => 32,
            KeyKind::Secret => algorithm.hash as usize,
        }
    }

    /// The seed of a fictional party's key. Anyone can derive it, so it protects nothing.
    pub fn fictional_seed(name: &str) -> [u8; 32] {
        Sha256::digest(format!("agent-trust-lab fictional key: {name}").as_bytes()).into()
    }

    /// The algorithm that it signs with.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The JWK that verifies its signatures, with `use` and `alg`. A shared secret has no public
    /// half, so its JWK holds the secret itself.
    pub fn public_jwk(&self, id: &str) -> Json {
        let mut members = self.members.clone();
        members.push(("kid", id.into()));
        members.push(("use", "sig".into()));
        members.push(("alg", self.algorithm.name().into()));
        Json::object(members)
    }

    /// A compact JWS of exactly this header and these claims.
    pub fn mint(&self, header: &Json, claims: &Json) -> Result<String, SigningError> {
        self.sign(&signing_input(header, claims))
    }

    /// Completes a token whose first two segments are `input`.
    pub fn sign(&self, input: &str) -> Result<String, SigningError> {
        let signature = (self.sign)(input.as_bytes()).ok_or(SigningError)?;
        Ok(format!("{input}.{}", base64url::encode(&signature)))
    }

    fn new(
        algorithm: Algorithm,
        members: Members,
        sign: impl Fn(&[u8]) -> Option<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self { algorithm, members, sign: Arc::new(sign) }
    }

    fn with_hash<D>(algorithm: Algorithm, secret: &[u8]) -> Result<Self, SigningError>
    where
        D: Digest + EagerHash + FixedOutputReset + AssociatedOid,
    {
        let (p, q) = secret.split_at(secret.len() / 2);
        let short = || <&[u8; 32]>::try_from(secret).map_err(|_| SigningError);
        match algorithm.scheme {
            Scheme::RsaPkcs1 => Ok(Self::pkcs1::<D>(algorithm, rsa_key(p, q)?)),
            Scheme::RsaPss => Ok(Self::pss::<D>(algorithm, rsa_key(p, q)?, secret.to_vec())),
            Scheme::Ecdsa(Curve::P256) => Self::p256(short()?),
            Scheme::Ecdsa(Curve::P384) => Self::p384(algorithm, secret),
            Scheme::Ecdsa(Curve::P521) => Self::p521(algorithm, secret),
            Scheme::Ed25519 => Ok(Self { algorithm, ..Self::ed25519(short()?) }),
            Scheme::Hmac => Ok(Self::hmac::<D>(algorithm, secret.to_vec())),
        }
    }

    fn pkcs1<D: Digest + AssociatedOid>(algorithm: Algorithm, key: rsa::PrivateKey) -> Self {
        Self::new(algorithm, rsa_members(&key), move |input| {
            key.sign(Pkcs1v15Sign::new::<D>(), &D::digest(input)).ok()
        })
    }

    /// The salt follows from the secret and the message, which spares callers a source of
    /// randomness. PSS does not rest on the salt being random (RFC 8017 §8.1).
    fn pss<D>(algorithm: Algorithm, key: rsa::PrivateKey, secret: Vec<u8>) -> Self
    where
        D: Digest + FixedOutputReset,
    {
        Self::new(algorithm, rsa_members(&key), move |input| {
            let seed = Sha256::new_with_prefix(&secret).chain_update(input).finalize();
            let mut salt = ChaCha20Rng::from_seed(seed.into());
            key.sign_with_rng(&mut salt, Pss::<D>::new(), &D::digest(input)).ok()
        })
    }

    fn p384(algorithm: Algorithm, scalar: &[u8]) -> Result<Self, SigningError> {
        ecdsa!(p384, algorithm, scalar)
    }

    fn p521(algorithm: Algorithm, scalar: &[u8]) -> Result<Self, SigningError> {
        ecdsa!(p521, algorithm, scalar)
    }

    fn hmac<D: EagerHash>(algorithm: Algorithm, secret: Vec<u8>) -> Self {
        Self::new(algorithm, vec![("kty", "oct".into()), ("k", encoded(&secret))], move |input| {
            let mac = <Hmac<D> as KeyInit>::new_from_slice(&secret).ok()?;
            Some(mac.chain_update(input).finalize().into_bytes().to_vec())
        })
    }
}

fn rsa_key(p: &[u8], q: &[u8]) -> Result<rsa::PrivateKey, SigningError> {
    let [p, q, exponent] = [p, q, &[1, 0, 1]].map(BoxedUint::from_be_slice_vartime);
    rsa::PrivateKey::from_p_q(p, q, exponent).map_err(|_| SigningError)
}

fn rsa_members(key: &rsa::PrivateKey) -> Members {
    vec![
        ("kty", "RSA".into()),
        ("n", encoded(&key.n().to_be_bytes_trimmed_vartime())),
        ("e", encoded(&key.e().to_be_bytes_trimmed_vartime())),
    ]
}

/// An uncompressed SEC 1 point is one byte of tag, then x and y.
fn ec_members(algorithm: Algorithm, point: &[u8]) -> Members {
    let (x, y) = point[1..].split_at(point.len() / 2);
    let curve = algorithm.key_kind().name();
    vec![("kty", "EC".into()), ("crv", curve.into()), ("x", encoded(x)), ("y", encoded(y))]
}

fn encoded(bytes: &[u8]) -> Json {
    base64url::encode(bytes).into()
}

impl fmt::Display for SigningError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("The private key is not a valid one.")
    }
}

impl std::error::Error for SigningError {}

impl From<SigningError> for String {
    fn from(error: SigningError) -> Self {
        error.to_string()
    }
}
