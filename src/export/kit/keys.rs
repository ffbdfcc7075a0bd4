//! The kit's keys: made in short steps from a seed, and saved for the `trust-lab` command.

use super::primes::PrimeSearch;
use crate::jose::{Algorithm, Curve, KeyKind, SigningKey, base64url};
use crate::json::Json;
use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// A key for each algorithm of the issuer, and one for a stranger whom nobody pins.
#[derive(Clone)]
pub struct TestKeys {
    pub(super) issuer: Vec<TestKey>,
    pub(super) stranger: TestKey,
}

#[derive(Clone)]
pub(super) struct TestKey {
    pub id: String,
    pub signer: SigningKey,
    /// What [`SigningKey::from_secret`] takes.
    secret: Vec<u8>,
}

/// Makes [`TestKeys`] a little at a time.
pub struct KeyMaker {
    random: ChaCha20Rng,
    wanted: Vec<Algorithm>,
    made: Vec<TestKey>,
    search: PrimeSearch,
    /// The secret of the next key, as far as it is known.
    secret: Vec<u8>,
}

impl KeyMaker {
    /// A key for each of `algorithms`; an error if there is none.
    /// `seed` must be fresh from the system's randomness, since every key follows from it.
    pub fn new(algorithms: &[Algorithm], seed: [u8; 32]) -> Result<Self, String> {
        let mut wanted = super::distinct(algorithms);
        // The stranger must use an allowed algorithm, and RSA keys are the slow ones to make.
        let quick = wanted.iter().find(|algorithm| algorithm.key_kind() != KeyKind::Rsa);
        let stranger = *quick.or(wanted.first()).ok_or("The test kit needs an algorithm.")?;
        wanted.push(stranger);
        let (random, search) = (ChaCha20Rng::from_seed(seed), PrimeSearch::default());
        Ok(Self { random, wanted, made: Vec::new(), search, secret: Vec::new() })
    }

    /// Makes one key, or tests one candidate for an RSA prime. Gives the keys once all are made.
    pub fn step(&mut self) -> Option<TestKeys> {
        let Some(&algorithm) = self.wanted.get(self.made.len()) else {
            return TestKeys::ending_with_stranger(self.made.clone());
        };
        let length = SigningKey::secret_bytes(algorithm);
        match algorithm.key_kind() {
            KeyKind::Rsa if self.secret.len() < length => {
                self.secret.extend(self.search.step(&mut self.random)?);
                return None;
            }
            KeyKind::Rsa => {}
            KeyKind::Ec(Curve::P521) => {
                self.secret = self.draw(length);
                // 521 bits leave one in the first byte.
                self.secret[0] &= 1;
            }
            _ => self.secret = self.draw(length),
        }
        // The rare secret that makes no key is dropped, and the next step draws another.
        let id = format!("test-{}", base64url::encode(&self.draw(6)));
        self.made.extend(TestKey::new(algorithm, id, std::mem::take(&mut self.secret)));
        None
    }

    /// Takes every remaining step at once.
    pub fn finish(mut self) -> TestKeys {
        loop {
            if let Some(keys) = self.step() {
                return keys;
            }
        }
    }

    fn draw(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.random.fill_bytes(&mut bytes);
        bytes
    }
}

impl TestKeys {
    /// Reads what [`Self::private_json`] wrote.
    pub fn from_private_json(saved: &Json) -> Result<Self, String> {
        let read = |key: &Json| {
            let secret = base64url::decode(key.text("secret")?).ok()?;
            TestKey::new(Algorithm::named(key.text("alg")?)?, key.text("kid")?.into(), secret)
        };
        let keys =
            saved.get("trustLabKeys").and_then(|keys| keys.items().iter().map(read).collect());
        keys.and_then(Self::ending_with_stranger)
            .ok_or_else(|| "These are not the private keys that \"trust-lab keys\" writes.".into())
    }

    /// Every key with its secret. It is no JWKS, so that it cannot be pinned or served as one.
    pub fn private_json(&self) -> Json {
        let write = |key: &TestKey| {
            Json::object(vec![
                ("alg", key.signer.algorithm().name().into()),
                ("kid", key.id.as_str().into()),
                ("secret", base64url::encode(&key.secret).into()),
            ])
        };
        let keys = self.issuer.iter().chain([&self.stranger]);
        Json::object(vec![("trustLabKeys", keys.map(write).collect())])
    }

    /// The keys to pin. They are public, unless [`Self::shares_a_secret`].
    pub fn jwks(&self) -> Json {
        let keys = self.issuer.iter().map(|key| key.signer.public_jwk(&key.id));
        Json::object(vec![("keys", keys.collect())])
    }

    /// Whether [`Self::jwks`] holds an HS secret, with which anyone can sign.
    pub fn shares_a_secret(&self) -> bool {
        self.algorithms().iter().any(|algorithm| algorithm.key_kind() == KeyKind::Secret)
    }

    /// The algorithms of the issuer's keys.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        self.issuer.iter().map(|key| key.signer.algorithm()).collect()
    }

    fn ending_with_stranger(mut issuer: Vec<TestKey>) -> Option<Self> {
        let stranger = issuer.pop()?;
        (!issuer.is_empty()).then_some(Self { issuer, stranger })
    }
}

impl TestKey {
    fn new(algorithm: Algorithm, id: String, secret: Vec<u8>) -> Option<Self> {
        Some(Self { id, signer: SigningKey::from_secret(algorithm, &secret).ok()?, secret })
    }
}
