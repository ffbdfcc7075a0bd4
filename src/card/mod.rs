//! A2A Agent Cards, in the shapes of A2A 1.0 and 0.3: what one declares, whether it is valid and
//! safe to publish, what its signatures cover, which SDKs can use it, and its repair.
//!
//! ```
//! use agent_trust_lab::card::{CardReport, Shape};
//! use agent_trust_lab::{jose::KeySet, urls::parse_url};
//!
//! let text = r#"{"name": "Echo", "url": "http://0.0.0.0:8000", "skills": []}"#;
//! let report = CardReport::of(text, Ok(&KeySet::default()), None, parse_url);
//! assert_eq!(report.shape, Some(Shape::Older));
//! assert!(report.findings.iter().any(|finding| finding.code == "address_unspecified"));
//! ```

mod coverage;
mod finding;
mod forms;
mod interfaces;
mod listing;
mod path;
mod read;
mod repair;
mod report;
mod safety;
mod schema;
mod sdk;
mod security;
mod signature_findings;
mod signatures;
mod text;
mod upgrade;
mod validate;

pub use finding::{Finding, Severity, Topic};
pub use forms::Form;
pub use interfaces::Advertised;
pub use listing::Excerpt;
pub use path::Path;
pub use read::{CardError, MAX_CARD_BYTES};
pub use repair::Repair;
pub use report::{CardReport, read_origin};
pub use sdk::{Sdk, SdkVerdict};
pub use security::{KeyPlace, Requirement, Scheme};
pub use signatures::{MAX_SIGNATURES, Signature, SignatureState, Signatures, Unproved};

use crate::json::Json;

/// JSON that has the outline of an Agent Card. It need not be a valid one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentCard(Json);

/// Which version of A2A a Card is laid out for, whatever it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// 1.0, with `supportedInterfaces`.
    Current,
    /// 0.3 or before, with `url`.
    Older,
}

impl Shape {
    /// `1.0` or `0.3`.
    pub fn version(self) -> &'static str {
        match self {
            Self::Current => "1.0",
            Self::Older => "0.3",
        }
    }
}

impl AgentCard {
    /// The Card as it was given.
    pub fn json(&self) -> &Json {
        &self.0
    }

    /// A Card with both shapes at once counts as 1.0.
    pub fn shape(&self) -> Shape {
        let is_older = ["url", "protocolVersion", "preferredTransport", "security"]
            .iter()
            .any(|name| self.0.get(name).is_some());
        let lists_interfaces = |(key, _): &(String, Json)| {
            schema::current::CARD
                .field_for_anyone(key)
                .is_some_and(|field| field.name == "supportedInterfaces")
        };
        if is_older && !self.0.members().iter().any(lists_interfaces) {
            Shape::Older
        } else {
            Shape::Current
        }
    }
}

/// The values of the field `name`, which ProtoJSON also reads under its name in snake case.
fn members<'a>(object: &'a Json, name: &'a str) -> impl Iterator<Item = &'a Json> {
    let named = object.members().iter().filter(move |(key, _)| schema::spells(key, name));
    named.map(|(_, value)| value)
}

fn text<'a>(object: &'a Json, name: &'a str) -> Option<&'a str> {
    members(object, name).find_map(Json::as_str).filter(|text| !text.is_empty())
}
