//! An Agent Card: what a provider says about an agent. None of it is proof of anything.

use super::{Reason, Refusal};
use crate::json::Json;
use sha2::{Digest, Sha256};

/// The largest Card, in bytes of compact JSON.
pub const MAX_CARD_BYTES: usize = 65_536;

/// A Card that has the members the registry needs, and a digest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    json: Json,
    digest: String,
}

impl Card {
    /// Reads a Card. It needs `agentId`, `version`, `owner.id` and `protocol.endpoint`.
    pub fn read(json: Json) -> Result<Self, Refusal> {
        if json.to_string().len() > MAX_CARD_BYTES {
            let limit = format!("The Card is past the limit of {MAX_CARD_BYTES} bytes.");
            return Err(Reason::TooLarge.because(limit));
        }
        let canonical = json.canonical().map_err(|why| Reason::CardInvalid.because(why))?;
        let digest = base16ct::lower::encode_string(&Sha256::digest(canonical));
        let card = Self { json, digest };
        let required = ["agentId", "version", "owner.id", "protocol.endpoint"];
        match required.into_iter().find(|path| card.text(path).trim().is_empty()) {
            Some(path) => Err(Reason::CardInvalid.because(format!("The Card has no {path}."))),
            None => Ok(card),
        }
    }

    /// The Card as it was given.
    pub fn json(&self) -> &Json {
        &self.json
    }

    /// SHA-256 of its RFC 8785 form, in hex.
    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// The agent's identity.
    pub fn agent(&self) -> &str {
        self.text("agentId")
    }

    /// The agent's version.
    pub fn version(&self) -> &str {
        self.text("version")
    }

    /// The owner to display. Anyone can write anything here.
    pub fn owner(&self) -> &str {
        self.text("owner.id")
    }

    /// The endpoint as declared.
    pub fn endpoint(&self) -> &str {
        self.text("protocol.endpoint")
    }

    /// Agent and version, as in `translator 1.0.0`.
    pub fn title(&self) -> String {
        format!("{} {}", self.agent(), self.version())
    }

    /// Whether this is a Card for that version of that agent.
    pub(super) fn is(&self, agent: &str, version: &str) -> bool {
        self.agent() == agent && self.version() == version
    }

    /// The same Card with another endpoint.
    pub(super) fn with_endpoint(&self, endpoint: &str) -> Result<Self, Refusal> {
        let mut json = self.json.clone();
        let mut protocol = json.get("protocol").cloned().unwrap_or_default();
        protocol.set("endpoint", endpoint.into());
        json.set("protocol", protocol);
        Self::read(json)
    }

    fn text(&self, path: &str) -> &str {
        let member = path.split('.').try_fold(&self.json, |parent, name| parent.get(name));
        member.and_then(Json::as_str).unwrap_or_default()
    }
}
