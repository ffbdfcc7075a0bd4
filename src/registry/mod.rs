//! A registry that knows who publishes an agent, where it answers, and what was published.
//!
//! The design is that of NeKiro's ADR 0004, *Trusted Agent Publication and Endpoint Ownership*.
//! Providers call [`Registry`]; consumers use [`WorkspacePortV1`] and [`RouterPortV1`].
//!
//! ```
//! use agent_trust_lab::{json::Json, registry::*};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let card = Card::read(Json::parse(
//!     r#"{"agentId": "translator", "version": "1.0.0", "owner": {"id": "acme"},
//!         "protocol": {"endpoint": "https://agent.example/a2a"}}"#,
//! )?)?;
//! let mut registry = Registry::new(Policy::default(), parse_url);
//! let request = &mut Request::new("acme", 0.0);
//! let binding = registry.bind(request, card.into())?;
//! let challenge = registry.issue_challenge(request, binding, [7; 32])?; // Use random bytes.
//!
//! let (mut network, address) = (MemoryNetwork::default(), "93.184.215.10".parse()?);
//! network.answer("agent.example", &[address]);
//! network.serve(address, &challenge.url, Response::ok(&challenge.proof));
//! registry.verify(request, binding, Some(challenge.id), &mut network)?;
//!
//! let release = registry.create_release(request, binding)?;
//! registry.publish(request, release)?;
//! assert_eq!(registry.resolve(request, "translator", "1.0.0")?.binding, binding);
//! # Ok(())
//! # }
//! ```

mod binding;
mod card;
mod challenge;
mod endpoint;
mod facts;
mod fetch;
mod legacy;
mod network;
mod policy;
mod ports;
mod refusal;
mod release;
mod report;
mod request;

pub use card::{Card, MAX_CARD_BYTES};
pub use challenge::{CHALLENGE_SECONDS, IssuedChallenge};
pub use endpoint::{Endpoint, MAX_URL_BYTES};
pub use facts::{
    Binding, BindingId, BindingState, Challenge, ChallengeId, LedgerEntry, Listing, Provider,
    Release, ReleaseId, ReleaseState,
};
pub use fetch::MAX_BODY_BYTES;
pub use network::{MemoryNetwork, Network, Response, Traffic};
pub use policy::{Allowlist, Destination, Policy};
pub use ports::{RouterPortV1, WorkspacePortV1};
pub use refusal::{Reason, Refusal};
pub use report::{EndpointReport, MAX_ADDRESSES, check_endpoint};
pub use request::{Request, stage};

pub use crate::urls::{UrlParser, UrlParts, parse_url};

use std::sync::Arc;

/// The registry's facts, under one policy.
#[derive(Clone, Debug)]
pub struct Registry {
    policy: Policy,
    parser: UrlParser,
    providers: Vec<Provider>,
    bindings: Vec<Binding>,
    challenges: Vec<Challenge>,
    releases: Vec<Release>,
    latest: Vec<Arc<Listing>>,
    legacy: Vec<Arc<Card>>,
    ledger: Vec<LedgerEntry>,
}

impl Registry {
    /// An empty registry.
    pub fn new(policy: Policy, parser: UrlParser) -> Self {
        Self {
            policy,
            parser,
            providers: Vec::new(),
            bindings: Vec::new(),
            challenges: Vec::new(),
            releases: Vec::new(),
            latest: Vec::new(),
            legacy: Vec::new(),
            ledger: Vec::new(),
        }
    }

    /// Its policy.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Every provider.
    pub fn providers(&self) -> &[Provider] {
        &self.providers
    }

    /// Every binding.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// Every challenge.
    pub fn challenges(&self) -> &[Challenge] {
        &self.challenges
    }

    /// Every release.
    pub fn releases(&self) -> &[Release] {
        &self.releases
    }

    /// Every legacy Card. All are unverified.
    pub fn legacy_cards(&self) -> &[Arc<Card>] {
        &self.legacy
    }

    /// The Ledger, oldest entry first.
    pub fn ledger(&self) -> &[LedgerEntry] {
        &self.ledger
    }

    fn record(&mut self, at: f64, subject: String, text: String) {
        self.ledger.push(LedgerEntry { at, subject, text });
    }
}

/// Pasted text without the white space, byte order mark, quotes or angle brackets around it.
fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}\"'`<>“”‘’".contains(c))
}
