//! What the official SDKs make of a Card with their default settings. `make interop` holds these
//! models to the SDKs themselves.

mod go;
pub(super) mod js;
pub(super) mod python;

use super::AgentCard;
use super::forms::Form;
use super::path::Path;
use super::signatures::{Signature, SignatureState, Signatures};
use crate::json::Json;

/// An official A2A SDK.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sdk {
    /// `a2a-sdk`.
    Python,
    /// `@a2a-js/sdk`.
    JavaScript,
    /// `a2a-go`.
    Go,
}

/// What one SDK makes of a Card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SdkVerdict {
    /// Which.
    pub sdk: Sdk,
    /// Whether it parses the Card and finds an interface. None if that cannot be told.
    pub usable: Option<bool>,
    /// Whether its verifier accepts a signature. None if none could be tried.
    pub verifies: Option<bool>,
    /// Where its parser gives up, if it does.
    pub unreadable: Option<Path>,
}

impl Sdk {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Python, Self::JavaScript, Self::Go];

    /// Its key in the API, its name, and the version that is modelled.
    const fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Python => ("python", "Python", "1.4.1"),
            Self::JavaScript => ("js", "JavaScript", "1.3.0"),
            Self::Go => ("go", "Go", "2.7.0"),
        }
    }

    /// Its language.
    pub fn name(self) -> &'static str {
        self.facts().1
    }

    /// The version that is modelled.
    pub fn version(self) -> &'static str {
        self.facts().2
    }

    /// The form that it signs and verifies.
    pub fn form(self) -> Form {
        match self {
            Self::Python => Form::Python,
            Self::JavaScript => Form::JavaScript,
            Self::Go => Form::Served,
        }
    }

    /// What its client looks for in a Card.
    pub(super) fn needs(self) -> &'static str {
        match self {
            Self::Python => "a JSONRPC interface of A2A 0.3 or later",
            Self::JavaScript => "a JSONRPC or HTTP+JSON entry in supportedInterfaces",
            Self::Go => "a JSONRPC or HTTP+JSON entry of A2A 1 in supportedInterfaces",
        }
    }

    pub(super) fn judge(self, card: &AgentCard, signatures: &Signatures) -> SdkVerdict {
        let finds_interface = match self {
            Self::Python => python::finds_interface(&card.0),
            Self::JavaScript => js::finds_interface(&card.0),
            Self::Go => go::finds_interface(&card.0),
        };
        // JavaScript's verifier is given the JSON itself, and the others' what was parsed.
        let gets_to_verify = finds_interface.is_ok() || self == Self::JavaScript;
        let accepts =
            |one: &Signature| one.forms().contains(&self.form()) && self.takes_header_of(one);
        let is_tried = signatures.state() != SignatureState::Unchecked;
        SdkVerdict {
            sdk: self,
            usable: Some(finds_interface == Ok(true)),
            verifies: is_tried.then(|| gets_to_verify && signatures.each.iter().any(accepts)),
            unreadable: finds_interface.err(),
        }
    }

    fn takes_header_of(self, signature: &Signature) -> bool {
        let header = &signature.header;
        let has = |name| header.text(name).is_some_and(|text| !text.is_empty());
        let algorithm = header.text("alg").unwrap_or_default();
        let is_critical = header.get("crit").is_some();
        match self {
            Self::Python => !is_critical && algorithm != "Ed25519",
            Self::JavaScript => has("kid") && has("typ") && !is_critical && !signature.overlaps,
            Self::Go => {
                let is_known =
                    ["RS", "ES", "EdDSA"].iter().any(|family| algorithm.starts_with(family));
                has("kid") && is_known && !signature.is_misspelled
            }
        }
    }
}

impl SdkVerdict {
    pub(super) fn to_member(&self) -> (&'static str, Json) {
        let verdict = vec![
            ("version", self.sdk.version().into()),
            ("usable", self.usable.into()),
            ("verifies", self.verifies.into()),
        ];
        (self.sdk.facts().0, Json::object(verdict))
    }
}
