//! Where a Card says that its agent answers.

use super::path::At;
use super::schema::spells;
use super::upgrade::DEFAULT_BINDING;
use super::{AgentCard, text};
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
    /// The list that holds it, and its place there. None for 0.3's `url`.
    listed: Option<(&'a str, usize)>,
}

impl AgentCard {
    /// The interfaces of both shapes, since some client reads each of them.
    pub fn interfaces(&self) -> Vec<Advertised<'_>> {
        let card = &self.0;
        let listed = |name, version| {
            let lists = card.members().iter().filter(move |(key, _)| spells(key, name));
            lists.flat_map(move |(key, list)| {
                let entries = list.items().iter().enumerate();
                entries
                    .map(move |(index, entry)| Advertised::read(entry, version, Some((key, index))))
            })
        };
        let older_version = text(card, "protocolVersion").unwrap_or("0.3");
        let preferred = text(card, "url").map(|_| Advertised {
            binding: text(card, "preferredTransport").unwrap_or(DEFAULT_BINDING),
            ..Advertised::read(card, older_version, None)
        });
        listed("supportedInterfaces", "1.0")
            .chain(preferred)
            .chain(listed("additionalInterfaces", older_version))
            .collect()
    }

    /// Whether 0.3's `protocolVersion` names a later version than has that member.
    pub(super) fn claims_current_version(&self) -> bool {
        text(&self.0, "protocolVersion")
            .is_some_and(|version| !version.trim_start_matches('v').starts_with('0'))
    }
}

impl<'a> Advertised<'a> {
    fn read(entry: &'a Json, version: &'a str, listed: Option<(&'a str, usize)>) -> Self {
        let binding = text(entry, "protocolBinding").or_else(|| text(entry, "transport"));
        Self {
            url: text(entry, "url").unwrap_or_default(),
            binding: binding.unwrap_or(DEFAULT_BINDING),
            version: text(entry, "protocolVersion").unwrap_or(version),
            tenant: text(entry, "tenant").unwrap_or_default(),
            listed,
        }
    }

    /// Whether it stands where only clients of 0.3 look.
    pub(super) fn is_older(&self) -> bool {
        self.listed.is_none_or(|(list, _)| !spells(list, "supportedInterfaces"))
    }

    /// Calls `act` with the place of its URL.
    pub(super) fn at(&self, act: &mut dyn FnMut(&At)) {
        match self.listed {
            Some((list, index)) => act(&At::Top.member(list).item(index).member("url")),
            None => act(&At::Top.member("url")),
        }
    }
}
