//! An endpoint URL, and the rules for what it may say and where it may lead.

use super::{Allowlist, Reason, Refusal, UrlParser, UrlParts};
use crate::addresses::{Reach, is_localhost, literal_address, misspelled, special};
use crate::urls::{is_list_of_urls, written_authority, written_host};
use crate::words::{listed, quoted};
use std::net::IpAddr;

/// The longest URL, in bytes.
pub const MAX_URL_BYTES: usize = 2048;

/// A rule's evidence when it passes, or its refusal.
pub(super) type Finding = Result<String, Refusal>;

/// An http or https URL with a valid host. Policy has not yet been applied to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    parts: UrlParts,
    origin: String,
    literal: Option<IpAddr>,
    /// Also true for an `@` with nothing before it, which a parser drops.
    has_user_info: bool,
}

impl Endpoint {
    /// Parses `text`, relative to `base` if there is one.
    pub fn parse(text: &str, base: Option<&str>, parser: UrlParser) -> Result<Self, Refusal> {
        let invalid = |fault: &str| Reason::UrlInvalid.because(format!("The URL {fault}."));
        if text.len() > MAX_URL_BYTES {
            let limit = format!("The URL is past the limit of {MAX_URL_BYTES} bytes.");
            return Err(Reason::TooLarge.because(limit));
        }
        // Browsers read a backslash as a slash and others do not, so they find different hosts.
        if text.contains('\\') {
            return Err(invalid("has a backslash, which parsers read in different ways"));
        }
        // A line break is left to the parser, which joins a wrapped URL.
        let is_space = |c: char| c.is_whitespace() && !matches!(c, '\n' | '\r');
        if text.contains(is_space) || is_list_of_urls(text) {
            return Err(invalid("has white space in it, or is more than one URL"));
        }
        let parts = parser(text, base).ok_or_else(|| match text {
            "" => invalid("is empty"),
            _ if text.contains("://") => invalid("has no valid host and port"),
            _ => invalid("does not begin with https://"),
        })?;
        if !matches!(parts.scheme.as_str(), "https" | "http") {
            return Err(Reason::SchemeNotHttps.because("The URL does not begin with https://."));
        }
        // The parser repairs these without a word, and other software does not.
        let authority = written_authority(text);
        if base.is_none() && authority.is_none() {
            return Err(invalid("needs exactly two slashes before its host"));
        }
        let authority = authority.filter(|_| base.is_none()).unwrap_or_default();
        let host = written_host(authority);
        if let Some(fault) = literal_address(&parts.host).and_then(|read| misspelled(host, read)) {
            return Err(Reason::AddressInvalid.because(format!("The URL's host {fault}.")));
        }
        if parts.port == Some(0) {
            return Err(invalid("has port 0, which nothing can listen on"));
        }
        let origin = parts.origin();
        let has_user_info =
            authority.contains('@') || !parts.username.is_empty() || !parts.password.is_empty();
        let endpoint = Self { literal: literal_address(&parts.host), parts, origin, has_user_info };
        if endpoint.literal.is_none() && !is_host_name(endpoint.name()) {
            return Err(invalid(&format!(
                "has the host {}, but a host name is at most 253 characters, in labels of 1 to 63 \
                 letters, digits and inner hyphens",
                quoted(&endpoint.parts.host)
            )));
        }
        Ok(endpoint)
    }

    /// The whole URL in canonical form.
    pub fn url(&self) -> &str {
        &self.parts.href
    }

    /// The URL to show, with `***` for any credentials. A user name alone can be a secret too.
    pub fn masked_url(&self) -> String {
        let has_credentials = !self.parts.username.is_empty() || !self.parts.password.is_empty();
        // In canonical form, an @ inside the credentials is percent-encoded.
        match self.url().split_once('@').filter(|_| has_credentials) {
            Some((_, rest)) => format!("{}://***@{rest}", self.parts.scheme),
            None => self.url().into(),
        }
    }

    /// Scheme, host and port.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The path.
    pub fn path(&self) -> &str {
        &self.parts.path
    }

    /// The host as DNS and the allowlist know it: without a final dot.
    pub fn name(&self) -> &str {
        self.parts.host.strip_suffix('.').unwrap_or(&self.parts.host)
    }

    /// The host, if it is an address and not a name.
    pub fn literal(&self) -> Option<IpAddr> {
        self.literal
    }

    /// Where this origin must serve the proof for the challenge `id`.
    pub fn challenge_url(&self, id: &str) -> String {
        format!("{}/.well-known/nekiro/challenges/{id}", self.origin)
    }

    pub(super) fn check_scheme(&self, allowlist: &Allowlist) -> Finding {
        match self.parts.scheme.as_str() {
            "https" => Ok("The scheme is https.".into()),
            _ if allowlist.has(self.name()) => Ok("An allowlisted host may use http.".into()),
            _ => Err(Reason::SchemeNotHttps.because(format!(
                "The scheme is http, and {} is not on the allowlist.",
                self.name()
            ))),
        }
    }

    pub(super) fn check_credentials(&self) -> Finding {
        let message = match self.parts.username.is_empty() && self.parts.password.is_empty() {
            true if !self.has_user_info => return Ok("The URL holds no credentials.".into()),
            true => "The URL has an @ before its host, which marks credentials even when empty.",
            false => "The URL holds credentials, which anyone who reads the Card would learn.",
        };
        Err(Reason::UrlCredentials.because(message))
    }

    pub(super) fn check_ending(&self) -> Finding {
        // Anywhere before the query, a serialised URL has these two percent-encoded.
        match self.parts.href.bytes().find(|byte| matches!(byte, b'?' | b'#')) {
            Some(b'?') => Err(Reason::UrlQuery.because("The URL has a query (from the ? on).")),
            Some(_) => Err(Reason::UrlFragment.because("The URL has a fragment (from the # on).")),
            None => Ok("The URL has no query or fragment.".into()),
        }
    }

    /// The rule for what the host shows without DNS: an address, or `localhost` (RFC 6761, 6.3).
    pub(super) fn check_written_host(&self, allowlist: &Allowlist) -> Result<(), Refusal> {
        let name = self.name();
        if let Some(address) = self.literal {
            self.check_addresses(&[address], allowlist)?;
        } else if is_localhost(name) && !allowlist.has(name) {
            let message = format!("{name} is a name for the loopback address.");
            return Err(Reason::AddressLoopback.because(message));
        }
        Ok(())
    }

    /// The rule for everything that the host resolves to. One bad address refuses them all.
    pub(super) fn check_addresses(&self, addresses: &[IpAddr], allowlist: &Allowlist) -> Finding {
        let name = self.name();
        let subject = match self.literal {
            Some(_) => "The host is the address".into(),
            None => format!("{name} resolves to"),
        };
        let (mut public, mut internal) = (Vec::new(), Vec::new());
        for address in addresses {
            match special(*address) {
                None => public.push(address.to_string()),
                Some((Reach::Private | Reach::Loopback, _)) if allowlist.has(name) => {
                    internal.push(address.to_string());
                }
                Some((reach, place)) => {
                    let reason = match reach {
                        Reach::Loopback => Reason::AddressLoopback,
                        Reach::Private => Reason::AddressPrivate,
                        Reach::LinkLocal => Reason::AddressLinkLocal,
                        Reach::Reserved => Reason::AddressReserved,
                    };
                    return Err(reason.because(format!("{subject} {address}, {place}.")));
                }
            }
        }
        let all = |texts: &[String]| listed(&texts.iter().map(|t| &**t).collect::<Vec<_>>(), "and");
        match (public.first(), internal.first()) {
            (None, None) => Err(Reason::AddressMissing
                .because(format!("{name} is not allowed yet: it has no addresses to check."))),
            (Some(public), Some(internal)) => Err(Reason::AddressMixed.because(format!(
                "{subject} both the internal {internal} and the public {public}. The allowlist \
                 admits no such mixture."
            ))),
            (Some(_), None) => Ok(format!("{subject} {}, on the public internet.", all(&public))),
            (None, Some(_)) => Ok(format!("{subject} {}, and is allowlisted.", all(&internal))),
        }
    }
}

/// RFC 1123, 2.1, in lower case. URL parsers let through more, and not all of them the same.
pub(super) fn is_host_name(name: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
            && !label.starts_with('-')
            && !label.ends_with('-')
    };
    name.len() <= 253 && name.split('.').all(is_label)
}
