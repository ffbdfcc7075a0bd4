//! What a receiver decides about a token: a policy, its checks, and a decision with evidence.
//!
//! [`Facts`] does the costly work once for a token and its keys. [`Facts::decide`] then applies a
//! [`Policy`] in microseconds.
//!
//! ```
//! use agent_trust_lab::jose::{KeySet, SigningKey};
//! use agent_trust_lab::json::Json;
//! use agent_trust_lab::receiver::{Facts, Policy};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let issuer = SigningKey::ed25519(&SigningKey::fictional_seed("example"));
//! let claims = Json::parse(r#"{"iss": "https://id.example", "aud": "billing", "exp": 2000}"#)?;
//! let token = issuer.mint(&Json::parse(r#"{"alg": "EdDSA"}"#)?, &claims)?;
//!
//! let keys = KeySet::from_json(&issuer.public_jwk("key-1"))?;
//! let facts = Facts::gather(&token, &keys);
//! let policy = Policy::new("https://id.example", "payments");
//! assert_eq!(facts.decide(&policy, 1900.0).reason(), Some("wrong_audience"));
//! # Ok(())
//! # }
//! ```

mod checks;
mod decision;
mod explain;
mod facts;
mod inspect;
mod keyring;
mod kind;
mod mismatch;
mod policy;
mod possession;
mod proof;
mod question;
mod refusal;
mod remarks;
mod scope;
mod step;
pub mod time;

pub use decision::Decision;
pub use facts::Facts;
pub use inspect::{Inspection, Needs, Pasted};
pub use keyring::{Keyring, SecretEncoding};
pub use policy::{Algorithms, AudienceClaim, Expected, KeySource, Kind, Policy};
pub use possession::{Binding, Presentation};
pub use proof::{PROOF_SECONDS, Proof, ProofError};
pub use question::{MAX_NAMES, Question};
pub use scope::granted_scopes;
pub use step::Step;
