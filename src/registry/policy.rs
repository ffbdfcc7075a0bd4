//! What a registry can be told to let slip. The default lets nothing slip.

use super::endpoint::is_host_name;
use crate::words::quoted;
use std::net::Ipv4Addr;

/// A registry's policy. Every flag weakens it, and exists so that a lesson can show how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    /// Takes the provider from the Card's `owner.id`, not from the Gateway's principal.
    pub trust_card_owner: bool,
    /// Lets a later provider take an agent from the one that claimed it.
    pub last_claim_wins: bool,
    /// Verifies a binding without a challenge.
    pub skip_proof: bool,
    /// Accepts a challenge again until it expires.
    pub reuse_challenges: bool,
    /// Follows redirects when fetching a proof.
    pub follow_redirects: bool,
    /// Accepts a user name and password in an endpoint.
    pub allow_credentials: bool,
    /// How the address of a request is checked.
    pub destination: Destination,
    /// Development hosts.
    pub allowlist: Allowlist,
    /// Resolves a release to the latest Card of its version, not to the one that was published.
    pub resolve_latest_card: bool,
    /// Migrates legacy Cards into published releases.
    pub upgrade_legacy: bool,
}

/// How the address of a request is checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Destination {
    /// Resolve once, check every address, and connect to one of those.
    #[default]
    Pinned,
    /// Check every address, then let the connection resolve the name again.
    ResolveTwice,
    /// Check the host as it is written, and that it resolves, but not to what.
    NameOnly,
}

/// Exact hosts that may use http, and private or loopback addresses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Allowlist(Vec<String>);

impl Allowlist {
    /// The most hosts in a list.
    pub const MAX_HOSTS: usize = 64;

    /// Validates `hosts`. An error is a sentence that names the entry and its fault.
    pub fn new(hosts: &[&str]) -> Result<Self, String> {
        if hosts.len() > Self::MAX_HOSTS {
            return Err(format!("The allowlist is past the limit of {} hosts.", Self::MAX_HOSTS));
        }
        let mut names = Vec::new();
        for entry in hosts {
            let entry = super::unwrapped(entry);
            let name = entry.strip_suffix('.').unwrap_or(entry).to_ascii_lowercase();
            if let Some(fault) = fault(&name).or(names.contains(&name).then_some("is a duplicate"))
            {
                // What precedes an @ may be a password.
                let shown = quoted(entry.rsplit('@').next().unwrap_or_default());
                return Err(format!(
                    "The allowlist entry {shown} {fault}: list exact host names, such as \
                     dev.agents.example, once each."
                ));
            }
            names.push(name);
        }
        Ok(Self(names))
    }

    /// The hosts, in lower case and without a final dot.
    pub fn hosts(&self) -> &[String] {
        &self.0
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|host| host == name)
    }
}

fn fault(name: &str) -> Option<&'static str> {
    let last_label = name.rsplit('.').next().unwrap_or_default();
    let numeric = last_label.starts_with("0x") || last_label.bytes().all(|b| b.is_ascii_digit());
    Some(match name {
        "" => "is blank",
        _ if name.contains('*') || name.starts_with('.') => "is a wildcard",
        _ if name.contains("://") => "has a scheme",
        _ if name.contains('@') => "has credentials",
        _ if name.contains('/') => "has a path or a prefix length",
        _ if name.matches(':').count() > 1 => "is an IPv6 address",
        _ if name.contains(':') => "has a port",
        _ if !name.is_ascii() => "is not in its ASCII (xn--) form",
        _ if !is_host_name(name) => "is not a host name",
        _ if numeric && name.parse::<Ipv4Addr>().is_err() => "is not a plain IPv4 address",
        _ => return None,
    })
}
