//! Why the registry refuses: a stable code, a sentence with the evidence, and a fix.

use crate::evidence::{Check, Status};
use std::fmt;

/// The rule that refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The text is not a URL with a usable host and port.
    UrlInvalid,
    /// An input is past a stated limit.
    TooLarge,
    /// The scheme is not https, or http for an allowlisted host.
    SchemeNotHttps,
    /// The URL holds a user name or password.
    UrlCredentials,
    /// The URL has a query.
    UrlQuery,
    /// The URL has a fragment.
    UrlFragment,
    /// The name has no address.
    AddressMissing,
    /// Text given as an address is not one.
    AddressInvalid,
    /// An address is private.
    AddressPrivate,
    /// An address is the machine's own.
    AddressLoopback,
    /// An address is link-local.
    AddressLinkLocal,
    /// An address is in some other block that is not for public hosts.
    AddressReserved,
    /// An allowlisted name has both internal and public addresses.
    AddressMixed,
    /// A Card lacks a member, or has no canonical form.
    CardInvalid,
    /// The Gateway named no principal.
    Unauthenticated,
    /// Another provider holds the agent.
    AgentClaimed,
    /// There is no such binding, challenge or release.
    NotFound,
    /// The challenge has been used.
    ChallengeSpent,
    /// The challenge is too old.
    ChallengeExpired,
    /// The origin did not answer.
    Unreachable,
    /// The origin answered with a redirect.
    Redirected,
    /// The origin answered with a status other than 200.
    ProofMissing,
    /// The body is not the proof.
    ProofMismatch,
    /// The binding is not verified.
    BindingUnverified,
    /// The binding is revoked.
    BindingRevoked,
    /// This version of the agent has a release already.
    ReleaseExists,
    /// The release is not published, or is suspended.
    ReleaseUnpublished,
    /// The release is revoked.
    ReleaseRevoked,
    /// There is only a legacy Card.
    LegacyUnverified,
}

impl Reason {
    /// The stable code.
    pub fn code(self) -> &'static str {
        match self {
            Self::UrlInvalid => "url_invalid",
            Self::TooLarge => "too_large",
            Self::SchemeNotHttps => "scheme_not_https",
            Self::UrlCredentials => "url_credentials",
            Self::UrlQuery => "url_query",
            Self::UrlFragment => "url_fragment",
            Self::AddressMissing => "address_missing",
            Self::AddressInvalid => "address_invalid",
            Self::AddressPrivate => "address_private",
            Self::AddressLoopback => "address_loopback",
            Self::AddressLinkLocal => "address_link_local",
            Self::AddressReserved => "address_reserved",
            Self::AddressMixed => "address_mixed",
            Self::CardInvalid => "card_invalid",
            Self::Unauthenticated => "unauthenticated",
            Self::AgentClaimed => "agent_claimed",
            Self::NotFound => "not_found",
            Self::ChallengeSpent => "challenge_spent",
            Self::ChallengeExpired => "challenge_expired",
            Self::Unreachable => "unreachable",
            Self::Redirected => "redirected",
            Self::ProofMissing => "proof_missing",
            Self::ProofMismatch => "proof_mismatch",
            Self::BindingUnverified => "binding_unverified",
            Self::BindingRevoked => "binding_revoked",
            Self::ReleaseExists => "release_exists",
            Self::ReleaseUnpublished => "release_unpublished",
            Self::ReleaseRevoked => "release_revoked",
            Self::LegacyUnverified => "legacy_unverified",
        }
    }

    /// What an honest provider does about it, where the message does not say.
    pub fn fix(self) -> Option<&'static str> {
        Some(match self {
            Self::UrlInvalid => "Write the URL in full, as in https://agent.example/a2a.",
            Self::SchemeNotHttps => "Serve the agent over https, or allowlist a development host.",
            Self::UrlCredentials => "Send credentials in a header, and replace these ones.",
            Self::UrlQuery | Self::UrlFragment => "End the URL at its path.",
            Self::AddressMissing => "Give every address in the name's A and AAAA records.",
            Self::AddressInvalid => "Give whole IP addresses, without names, ports or prefixes.",
            Self::AddressPrivate | Self::AddressLoopback => {
                "Use a public address, or put a development host's exact name on the allowlist."
            }
            Self::AddressLinkLocal | Self::AddressReserved => {
                "Use a public address. No allowlist admits this one."
            }
            Self::AddressMixed => "Give the internal and the public host a name each.",
            Self::ChallengeSpent | Self::ChallengeExpired => "Ask for a new challenge.",
            Self::Redirected | Self::ProofMissing | Self::ProofMismatch => {
                "Serve the proof, and nothing else, with status 200 from the origin itself."
            }
            Self::LegacyUnverified => "Bind the Card, prove its endpoint and publish a release.",
            _ => return None,
        })
    }

    /// A refusal for this reason.
    pub(super) fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}

/// A refusal. Its message never holds a password, a proof or a response's body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The rule.
    pub reason: Reason,
    /// The evidence, in whole sentences.
    pub message: String,
}

impl Refusal {
    /// The refusal as the failed check called `name`.
    pub fn to_check(&self, name: &'static str) -> Check {
        Check { fix: self.reason.fix(), ..Check::new(name, Status::Failed, self.message.clone()) }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
