//! The policy that a kit tests.

use crate::jose::Algorithm;
use crate::json::Json;
use crate::receiver::{Algorithms, AudienceClaim, Expected, Kind, Policy};

/// The policy that a kit tests, and what else its tokens carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KitSettings {
    /// The trusted issuers. An ordinary token names the first.
    pub issuers: Vec<String>,
    /// The receiver's names. An ordinary token is for the first.
    pub audiences: Vec<String>,
    /// The claim that holds the receiver's name.
    pub audience_claim: AudienceClaim,
    /// The kind of token that the receiver takes.
    pub kind: Kind,
    /// The scopes that a token needs, all of them.
    pub scopes: Vec<String>,
    /// The allowed algorithms.
    pub algorithms: Vec<Algorithm>,
    /// The seconds that the receiver should forgive.
    pub leeway: u32,
    /// Laid over every token's claims before its flaw is applied. A null takes a claim out.
    pub claims: Vec<(String, Json)>,
}

impl KitSettings {
    /// Tests `policy`, with ES256 where it lists no algorithms. The kit always expects signature,
    /// kind and possession to be checked, even where `policy` waives them.
    pub fn testing(policy: &Policy) -> Self {
        Self {
            issuers: policy.issuer.names().to_vec(),
            audiences: policy.audience.names().to_vec(),
            audience_claim: policy.audience_claim,
            kind: policy.kind.unwrap_or_default(),
            scopes: policy.scopes.clone(),
            algorithms: match &policy.algorithms {
                Algorithms::Only(listed) => listed.clone(),
                Algorithms::FitKeys | Algorithms::Header => vec![Algorithm::ES256],
            },
            leeway: policy.leeway,
            claims: Vec::new(),
        }
    }

    /// The policy that decides every case as the kit expects.
    pub fn policy(&self) -> Policy {
        Policy {
            issuer: Expected::OneOf(self.issuers.clone()),
            audience: Expected::OneOf(self.audiences.clone()),
            audience_claim: self.audience_claim,
            kind: Some(self.kind),
            scopes: self.scopes.clone(),
            algorithms: Algorithms::Only(self.algorithms.clone()),
            leeway: self.leeway,
            ..Policy::default()
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let lacking =
            |names: &[String]| names.is_empty() || names.iter().any(|name| name.trim().is_empty());
        if lacking(&self.issuers) || lacking(&self.audiences) {
            return Err("The test kit needs an issuer and an audience.".into());
        }
        Ok(())
    }
}
