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
mod policy;
mod refusal;
pub mod time;

pub use decision::{CHECKS, Decision};
pub use facts::Facts;
pub use inspect::{Inspection, Question};
pub use policy::{Algorithms, Expected, KeySource, Policy};
