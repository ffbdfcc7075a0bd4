//! What a receiver demands of a token.

use crate::jose::Algorithm;

/// A receiver's rules. The default is safe, and accepts nothing until it names issuer and audience.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    /// Whether algorithm, key and signature are checked at all.
    pub verify_signature: bool,
    /// Which values of `alg` are allowed.
    pub algorithms: Algorithms,
    /// Where verification keys come from.
    pub keys: KeySource,
    /// The `iss` to insist on.
    pub issuer: Expected,
    /// The name to look for in `aud`.
    pub audience: Expected,
    /// How many seconds of clock difference are forgiven.
    pub leeway: u32,
}

/// Which values of `alg` a receiver allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Algorithms {
    /// Those that fit the pinned keys.
    FitKeys,
    /// Exactly these.
    Only(Vec<Algorithm>),
    /// Whatever the header says, `none` included. Unsafe: it exists to be taught.
    Header,
}

/// Where a receiver gets the key for a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySource {
    /// From its own configuration.
    Pinned,
    /// From the token's `jku` URL, if it has one. Unsafe: it exists to be taught.
    Jku,
}

/// What a claim must say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// Exactly this.
    Value(String),
    /// Anything: the check is waived on purpose.
    Waived,
    /// Not decided yet, so no token can be accepted.
    Unset,
}

impl Policy {
    /// The leeway of the default policy, in seconds.
    pub const DEFAULT_LEEWAY: u32 = 30;

    /// The safe policy for tokens from `issuer` to `audience`.
    pub fn new(issuer: &str, audience: &str) -> Self {
        let (issuer, audience) = (Expected::Value(issuer.into()), Expected::Value(audience.into()));
        Self { issuer, audience, ..Self::default() }
    }
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            verify_signature: true,
            algorithms: Algorithms::FitKeys,
            keys: KeySource::Pinned,
            issuer: Expected::Unset,
            audience: Expected::Unset,
            leeway: Self::DEFAULT_LEEWAY,
        }
    }
}
