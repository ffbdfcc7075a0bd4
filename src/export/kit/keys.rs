//! The kit's keys: made in short steps from a seed, and saved for the `trust-lab` command.

use crate::jose::{Algorithm, SigningKey, base64url};
use crate::json::Json;
use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use crypto_primes::hazmat::MillerRabin;
use rsa::BoxedUint;

/// The algorithms that the kit can sign with.
pub(super) const SIGNABLE: [Algorithm; 4] =
    [Algorithm::ES256, Algorithm::RS256, Algorithm::EDDSA, Algorithm::ED25519];

const PRIME_BYTES: usize = 128;
/// For a random 1024-bit number, this many leave a chance of error below 2^-128.
const MILLER_RABIN_ROUNDS: usize = 6;

/// A key for each algorithm of the issuer, and one for a stranger whom nobody pins.
#[derive(Clone)]
pub struct TestKeys {
    pub(super) issuer: Vec<TestKey>,
    pub(super) stranger: TestKey,
}

#[derive(Clone)]
pub(super) struct TestKey {
    pub algorithm: Algorithm,
    pub id: String,
    pub signer: SigningKey,
    /// Two primes for RSA; otherwise 32 bytes.
    secret: Vec<u8>,
}

/// Makes [`TestKeys`] a little at a time.
pub struct KeyMaker {
    random: ChaCha20Rng,
    wanted: Vec<Algorithm>,
    made: Vec<TestKey>,
    secret: Vec<u8>,
}

impl KeyMaker {
    /// Keys for those of `algorithms` that the kit can sign with; an error if there is none.
    /// `seed` must be fresh from the system's randomness, since every key follows from it.
    pub fn new(algorithms: &[Algorithm], seed: [u8; 32]) -> Result<Self, String> {
        let mut wanted = crate::export::policy::distinct(algorithms);
        wanted.retain(|algorithm| SIGNABLE.contains(algorithm));
        // The stranger must use an allowed algorithm, and RSA keys are the slow ones to make.
        let quick = wanted.iter().find(|algorithm| **algorithm != Algorithm::RS256);
        let stranger = *quick.or(wanted.first()).ok_or_else(|| {
            format!(
                "The test kit signs with {}: list one of them.",
                Algorithm::list(&SIGNABLE, "or")
            )
        })?;
        wanted.push(stranger);
        let random = ChaCha20Rng::from_seed(seed);
        Ok(Self { random, wanted, made: Vec::new(), secret: Vec::new() })
    }

    /// Makes one key, or tests one candidate for an RSA prime. Gives the keys once all are made.
    pub fn step(&mut self) -> Option<TestKeys> {
        let Some(&algorithm) = self.wanted.get(self.made.len()) else {
            return TestKeys::ending_with_stranger(self.made.clone());
        };
        if algorithm != Algorithm::RS256 {
            self.secret = self.draw(32);
        } else if self.secret.len() < 2 * PRIME_BYTES {
            let candidate = self.candidate();
            if self.is_prime(&candidate) {
                self.secret.extend(candidate);
            }
            return None;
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

    /// Miller-Rabin alone is enough for numbers that nobody chose, and spares the wasm a Lucas test.
    fn is_prime(&mut self, candidate: &[u8]) -> bool {
        let odd = BoxedUint::from_be_slice_vartime(candidate).to_odd().into_option();
        odd.map(MillerRabin::new).is_some_and(|test| {
            (0..MILLER_RABIN_ROUNDS)
                .all(|_| test.test_random_base(&mut self.random).is_probably_prime())
        })
    }

    /// A random odd number with no small factor. The library's own sieve would add its table of
    /// primes to the wasm; this only saves time, and decides nothing.
    fn candidate(&mut self) -> Vec<u8> {
        loop {
            let mut number = self.draw(PRIME_BYTES);
            // Two top bits, so that the product of two has all 2048.
            number[0] |= 0xc0;
            number[PRIME_BYTES - 1] |= 1;
            let remainder =
                |by: u32| number.iter().fold(0, |rest, byte| (rest << 8 | u32::from(*byte)) % by);
            if (3..2000).step_by(2).all(|divisor| remainder(divisor) != 0) {
                return number;
            }
        }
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
                ("alg", key.algorithm.name().into()),
                ("kid", key.id.as_str().into()),
                ("secret", base64url::encode(&key.secret).into()),
            ])
        };
        let keys = self.issuer.iter().chain([&self.stranger]);
        Json::object(vec![("trustLabKeys", keys.map(write).collect())])
    }

    /// The issuer's public keys, to pin.
    pub fn jwks(&self) -> Json {
        Json::object(vec![("keys", self.issuer.iter().map(TestKey::public_jwk).collect())])
    }

    /// The algorithms of the issuer's keys.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        self.issuer.iter().map(|key| key.algorithm).collect()
    }

    fn ending_with_stranger(mut issuer: Vec<TestKey>) -> Option<Self> {
        let stranger = issuer.pop()?;
        (!issuer.is_empty()).then_some(Self { issuer, stranger })
    }
}

impl TestKey {
    fn new(algorithm: Algorithm, id: String, secret: Vec<u8>) -> Option<Self> {
        let signer = match (algorithm.name(), <&[u8; 32]>::try_from(secret.as_slice())) {
            ("ES256", Ok(scalar)) => SigningKey::p256(scalar).ok()?,
            ("EdDSA" | "Ed25519", Ok(seed)) => SigningKey::ed25519(seed),
            ("RS256", _) if secret.len() == 2 * PRIME_BYTES => {
                let (p, q) = secret.split_at(PRIME_BYTES);
                SigningKey::rsa(p, q).ok()?
            }
            _ => return None,
        };
        Some(Self { algorithm, id, signer, secret })
    }

    pub fn public_jwk(&self) -> Json {
        let mut jwk = self.signer.public_jwk(&self.id);
        // Ed25519 has two names, and libraries match the key's against the token's.
        jwk.set("alg", self.algorithm.name().into());
        jwk
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crypto_primes::{Flavor, hazmat::minimum_mr_iterations, is_prime};

    #[test]
    fn an_rsa_key_is_two_full_primes() {
        assert!(minimum_mr_iterations(1024, 128).unwrap() <= MILLER_RABIN_ROUNDS);
        let keys = KeyMaker::new(&[Algorithm::RS256], [1; 32]).unwrap().finish();
        for factor in
            [&keys.issuer[0], &keys.stranger].iter().flat_map(|key| key.secret.chunks(PRIME_BYTES))
        {
            let factor = BoxedUint::from_be_slice_vartime(factor);
            assert!(factor.bit_width_vartime() == 1024 && is_prime(Flavor::Any, &factor));
        }
    }
}
