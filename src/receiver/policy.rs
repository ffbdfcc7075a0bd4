//! What a receiver demands of a token.

use crate::jose::Algorithm;

/// A receiver's rules. The default is safe, and accepts nothing until it names issuer and audience.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    /// The kind of token to take. None waives the check.
    pub kind: Option<Kind>,
    /// Whether algorithm, key and signature are checked at all.
    pub verify_signature: bool,
    /// Which values of `alg` are allowed.
    pub algorithms: Algorithms,
    /// Where verification keys come from.
    pub keys: KeySource,
    /// The `iss` to insist on.
    pub issuer: Expected,
    /// The receiver's own name.
    pub audience: Expected,
    /// The claim that must hold that name.
    pub audience_claim: AudienceClaim,
    /// Whether a token that is bound to a key needs the proof of holding it.
    pub verify_possession: bool,
    /// The scopes that a token needs, all of them.
    pub scopes: Vec<String>,
    /// How many seconds of clock difference are forgiven.
    pub leeway: u32,
}

/// What a token is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// An access token: it lets its holder call a service.
    #[default]
    Access,
    /// An ID token: it tells an application who signed in.
    Id,
}

impl Kind {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Access, Self::Id];

    /// Its name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Access => "access",
            Self::Id => "id",
        }
    }
}

/// The claim that names a token's receiver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AudienceClaim {
    /// `aud`, which holds one name or a list.
    #[default]
    Aud,
    /// `client_id`, which holds one name. Cognito's access tokens have no `aud`.
    ClientId,
}

impl AudienceClaim {
    /// Both claims.
    pub const ALL: [Self; 2] = [Self::Aud, Self::ClientId];

    /// Its name in a token and in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aud => "aud",
            Self::ClientId => "client_id",
        }
    }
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
    /// Exactly one of these.
    OneOf(Vec<String>),
    /// Anything: the check is waived on purpose.
    Waived,
    /// Not decided yet, so no token can be accepted.
    Unset,
}

impl Expected {
    /// Exactly `name`.
    pub fn only(name: &str) -> Self {
        Self::OneOf(vec![name.into()])
    }

    /// The names that would do; none if the check is waived or not set.
    pub fn names(&self) -> &[String] {
        match self {
            Self::OneOf(names) => names,
            Self::Waived | Self::Unset => &[],
        }
    }
}

impl Policy {
    /// The leeway of the default policy, in seconds.
    pub const DEFAULT_LEEWAY: u32 = 30;

    /// The safe policy for tokens from `issuer` to `audience`.
    pub fn new(issuer: &str, audience: &str) -> Self {
        Self {
            issuer: Expected::only(issuer),
            audience: Expected::only(audience),
            ..Self::default()
        }
    }

    /// This policy with only the checks of [`Step::AUTHENTICITY`](super::Step::AUTHENTICITY).
    /// Unsafe: it exists for the lessons that come before kind, possession and scope.
    pub fn authenticity_only(self) -> Self {
        Self { kind: None, verify_possession: false, scopes: Vec::new(), ..self }
    }
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            kind: Some(Kind::Access),
            verify_signature: true,
            algorithms: Algorithms::FitKeys,
            keys: KeySource::Pinned,
            issuer: Expected::Unset,
            audience: Expected::Unset,
            audience_claim: AudienceClaim::Aud,
            verify_possession: true,
            scopes: Vec::new(),
            leeway: Self::DEFAULT_LEEWAY,
        }
    }
}
