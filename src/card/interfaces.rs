//! Where a Card says that its agent answers.

use super::{AgentCard, members, text};
use crate::json::Json;

/// One way to reach an agent, in the Card's own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advertised<'a> {
    /// Its URL, which may be missing.
    pub url: &'a str,
    /// Such as `JSONRPC`, `HTTP+JSON` or `GRPC`.
    pub binding: &'a str,
    /// The version of A2A.
    pub version: &'a str,
    /// What a caller names in each request, or nothing.
    pub tenant: &'a str,
}

impl AgentCard {
    /// The interfaces of both shapes, since some client reads each of them.
    pub fn interfaces(&self) -> Vec<Advertised<'_>> {
        let card = &self.0;
        let listed = |name| members(card, name).flat_map(Json::items);
        let older_version = text(card, "protocolVersion").unwrap_or("0.3");
        let preferred = text(card, "url").map(|_| Advertised {
            binding: text(card, "preferredTransport").unwrap_or(DEFAULT_BINDING),
            ..Advertised::read(card, older_version)
        });
        listed("supportedInterfaces")
            .map(|entry| Advertised::read(entry, "1.0"))
            .chain(preferred)
            .chain(
                listed("additionalInterfaces").map(|entry| Advertised::read(entry, older_version)),
            )
            .collect()
    }
}

const DEFAULT_BINDING: &str = "JSONRPC";

impl<'a> Advertised<'a> {
    fn read(entry: &'a Json, version: &'a str) -> Self {
        let binding = text(entry, "protocolBinding").or_else(|| text(entry, "transport"));
        Self {
            url: text(entry, "url").unwrap_or_default(),
            binding: binding.unwrap_or(DEFAULT_BINDING),
            version: text(entry, "protocolVersion").unwrap_or(version),
            tenant: text(entry, "tenant").unwrap_or_default(),
        }
    }
}
