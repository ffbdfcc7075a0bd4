//! The four kinds of fact that the registry owns, and its Ledger.
//!
//! Their fields are public to read. Only the registry changes one: it lends none out mutably.

use super::{Card, Endpoint};
use std::{fmt, sync::Arc};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub(super) usize);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}-{}", $prefix, self.0 + 1)
            }
        }
    };
}

id! { /** Names a [`Binding`]. */ BindingId, "binding" }
id! { /** Names a [`Challenge`]. It is no secret. */ ChallengeId, "challenge" }
id! { /** Names a [`Release`]. */ ReleaseId, "release" }

/// Someone who publishes agents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provider {
    /// The Gateway principal that it was made from.
    pub id: String,
    /// The agent identities that it has claimed.
    pub agents: Vec<String>,
}

/// A Card, with its endpoint parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The Card.
    pub card: Arc<Card>,
    /// The endpoint that it declares.
    pub endpoint: Endpoint,
}

/// A provider's statement that one exact Card is served at the endpoint that it declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// Its name.
    pub id: BindingId,
    /// Whose statement it is.
    pub provider: String,
    /// The Card and endpoint.
    pub listing: Arc<Listing>,
    /// Whether the statement has been proved.
    pub state: BindingState,
}

/// Where a [`Binding`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingState {
    /// No proof has been tried.
    Pending,
    /// The last proof passed.
    Verified,
    /// The last proof failed. A new challenge may be tried.
    Failed,
    /// Withdrawn for good.
    Revoked,
}

impl BindingState {
    /// The state in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Verified => "verified",
            Self::Failed => "failed",
            Self::Revoked => "revoked",
        }
    }
}

/// One chance to prove a binding.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// Its name.
    pub id: ChallengeId,
    /// The binding that it can prove.
    pub binding: BindingId,
    /// The first instant at which it is too old, in seconds.
    pub expires: f64,
    /// Whether an attempt has used it up.
    pub spent: bool,
    pub(super) proof_hash: [u8; 32],
}

/// One version of an agent, fixed for good. Only its state changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    /// Its name.
    pub id: ReleaseId,
    /// Who released it.
    pub provider: String,
    /// The binding that it rests on.
    pub binding: BindingId,
    /// The Card, with its digest, and the endpoint, with its origin.
    pub listing: Arc<Listing>,
    /// Whether it may be called.
    pub state: ReleaseState,
}

/// Where a [`Release`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReleaseState {
    /// Its binding is not verified.
    PendingVerification,
    /// Its binding is verified, so it may be published.
    Verified,
    /// It may be installed and called.
    Published,
    /// It was published, and may be again.
    Suspended,
    /// Withdrawn for good.
    Revoked,
}

impl ReleaseState {
    /// The state in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::PendingVerification => "pending verification",
            Self::Verified => "verified",
            Self::Published => "published",
            Self::Suspended => "suspended",
            Self::Revoked => "revoked",
        }
    }
}

/// One line of the append-only Ledger.
#[derive(Clone, Debug, PartialEq)]
pub struct LedgerEntry {
    /// When, in seconds.
    pub at: f64,
    /// The fact or Card that it is about.
    pub subject: String,
    /// What happened to it.
    pub text: String,
}
