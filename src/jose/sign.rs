//! Signing, for the lessons' fictional issuers and the test kit.
//!
//! All three schemes are deterministic, so the same key and claims give the same token.

use super::algorithm::Algorithm;
use super::base64url;
use crate::json::Json;
use p256::ecdsa::signature::Signer;
use rsa::{BoxedUint, traits::PublicKeyParts};
use sha2::{Digest, Sha256};
use std::fmt;

/// A private key for RS256, ES256 or Ed25519.
#[derive(Clone)]
pub struct SigningKey(Private);

#[derive(Clone)]
enum Private {
    Rsa(rsa::PrivateKey),
    P256(p256::ecdsa::SigningKey),
    Ed25519(ed25519_dalek::SigningKey),
}

/// The numbers given do not make a key that can sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SigningError;

/// The first two segments of a token.
pub fn signing_input(header: &Json, claims: &Json) -> String {
    let encode = |part: &Json| base64url::encode(part.to_string().as_bytes());
    format!("{}.{}", encode(header), encode(claims))
}

impl SigningKey {
    /// An RS256 key from its two big-endian primes, with the exponent 65537.
    pub fn rsa(p: &[u8], q: &[u8]) -> Result<Self, SigningError> {
        let [p, q, exponent] = [p, q, &[1, 0, 1]].map(BoxedUint::from_be_slice_vartime);
        let key = rsa::PrivateKey::from_p_q(p, q, exponent).map_err(|_| SigningError)?;
        Ok(Self(Private::Rsa(key)))
    }

    /// An ES256 key from its scalar. About one random scalar in four billion is out of range.
    pub fn p256(scalar: &[u8; 32]) -> Result<Self, SigningError> {
        let key = p256::ecdsa::SigningKey::from_slice(scalar).map_err(|_| SigningError)?;
        Ok(Self(Private::P256(key)))
    }

    /// An Ed25519 key from its seed.
    pub fn ed25519(seed: &[u8; 32]) -> Self {
        Self(Private::Ed25519(ed25519_dalek::SigningKey::from_bytes(seed)))
    }

    /// The seed of a fictional party's key. Anyone can derive it, so it protects nothing.
    pub fn fictional_seed(name: &str) -> [u8; 32] {
        Sha256::digest(format!("agent-trust-lab fictional key: {name}").as_bytes()).into()
    }

    /// The algorithm that it signs with. Ed25519 goes by `EdDSA`.
    pub fn algorithm(&self) -> Algorithm {
        match self.0 {
            Private::Rsa(_) => Algorithm::RS256,
            Private::P256(_) => Algorithm::ES256,
            Private::Ed25519(_) => Algorithm::EDDSA,
        }
    }

    /// The public half as a JWK, with `use` and `alg`.
    pub fn public_jwk(&self, id: &str) -> Json {
        let encode = |bytes: &[u8]| Json::from(base64url::encode(bytes));
        let mut members = match &self.0 {
            Private::Rsa(key) => vec![
                ("kty", "RSA".into()),
                ("n", encode(&key.n().to_be_bytes_trimmed_vartime())),
                ("e", encode(&key.e().to_be_bytes_trimmed_vartime())),
            ],
            Private::P256(key) => {
                let point = key.verifying_key().to_sec1_point(false);
                let (x, y) = point.as_bytes()[1..].split_at(32);
                vec![
                    ("kty", "EC".into()),
                    ("crv", "P-256".into()),
                    ("x", encode(x)),
                    ("y", encode(y)),
                ]
            }
            Private::Ed25519(key) => {
                let x = encode(key.verifying_key().as_bytes());
                vec![("kty", "OKP".into()), ("crv", "Ed25519".into()), ("x", x)]
            }
        };
        members.push(("kid", id.into()));
        members.push(("use", "sig".into()));
        members.push(("alg", self.algorithm().name().into()));
        Json::object(members)
    }

    /// A compact JWS of exactly this header and these claims.
    pub fn mint(&self, header: &Json, claims: &Json) -> Result<String, SigningError> {
        self.sign(&signing_input(header, claims))
    }

    /// Completes a token whose first two segments are `input`.
    pub fn sign(&self, input: &str) -> Result<String, SigningError> {
        let bytes = input.as_bytes();
        let signature = match &self.0 {
            Private::Rsa(key) => {
                let padding = rsa::Pkcs1v15Sign::new::<Sha256>();
                key.sign(padding, &Sha256::digest(bytes)).map_err(|_| SigningError)?
            }
            Private::P256(key) => {
                let signature: p256::ecdsa::Signature =
                    key.try_sign(bytes).map_err(|_| SigningError)?;
                signature.to_vec()
            }
            Private::Ed25519(key) => key.sign(bytes).to_bytes().to_vec(),
        };
        Ok(format!("{input}.{}", base64url::encode(&signature)))
    }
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
