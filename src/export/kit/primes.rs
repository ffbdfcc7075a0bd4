//! The search for RSA primes, one candidate a step. The `rsa` crate searches in the same way, but
//! in a single call, which would freeze a page.

use chacha20::ChaCha20Rng;
use crypto_primes::hazmat::{SetBits, SmallFactorsSieve, random_odd_integer};
use crypto_primes::{Flavor, is_prime};
use rsa::BoxedUint;
use std::num::NonZeroU32;

const PRIME_BITS: NonZeroU32 = NonZeroU32::new(1024).unwrap();

#[derive(Default)]
pub(super) struct PrimeSearch(Option<SmallFactorsSieve<BoxedUint>>);

impl PrimeSearch {
    /// Tests one candidate, and gives its big-endian bytes if it is prime.
    pub fn step(&mut self, random: &mut ChaCha20Rng) -> Option<Box<[u8]>> {
        let mut sieve = self.0.take().or_else(|| random_sieve(random))?;
        let candidate = sieve.next()?;
        if is_prime(Flavor::Any, &candidate) {
            // The sieve ends here: a modulus of two neighbouring primes is easy to factor.
            return Some(candidate.to_be_bytes());
        }
        self.0 = Some(sieve);
        None
    }
}

fn random_sieve(random: &mut ChaCha20Rng) -> Option<SmallFactorsSieve<BoxedUint>> {
    // Two top bits, so that the product of two primes has all 2048.
    let start = random_odd_integer::<BoxedUint, _>(random, PRIME_BITS, SetBits::TwoMsb).ok()?;
    SmallFactorsSieve::new(start.get(), PRIME_BITS, false).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use chacha20::rand_core::SeedableRng;

    #[test]
    fn primes_are_full_and_far_apart() {
        let (mut search, mut random) = (PrimeSearch::default(), ChaCha20Rng::from_seed([1; 32]));
        let steps = std::iter::repeat_with(|| search.step(&mut random));
        let primes: Vec<_> = steps.flatten().take(2).collect();
        assert!(primes.iter().all(|prime| prime.len() == 128 && prime[0] >= 0xc0));
        assert_ne!(primes[0][..12], primes[1][..12]);
    }
}
