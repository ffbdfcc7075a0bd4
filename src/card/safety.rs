//! Is it safe to publish?

use super::finding::Severity::{self, Error, Warning};
use super::finding::{Finding, Findings, Topic};
use super::path::At;
use super::schema::spells;
use super::security::{KeyPlace, Scheme, for_each_requirement, named_in, scopes_in};
use super::{Advertised, AgentCard, members};
use crate::addresses::{Reach, is_localhost, literal_address, misspelled, special};
use crate::json::Json;
use crate::urls::{UrlParser, UrlParts, is_list_of_urls, written_authority, written_host};
use crate::words::{quoted, shortened};

/// `origin` is where the Card is served, if that is known.
pub fn safety_findings(
    card: &AgentCard,
    origin: Option<&UrlParts>,
    parser: UrlParser,
) -> Vec<Finding> {
    let mut review = Review { origin, parser, found: Findings::on(Topic::Safety) };
    for interface in card.interfaces().iter().filter(|one| !one.url.is_empty()) {
        interface.at(&mut |at| review.interface(interface, at));
    }
    for (key, value) in card.0.members() {
        let at = &At::Top.member(key);
        if spells(key, "securitySchemes") {
            value
                .members()
                .iter()
                .for_each(|(name, scheme)| review.scheme(scheme, &at.member(name)));
        } else if key == "provider" {
            review.link(value.get("url"), &at.member("url"));
        } else if spells(key, "documentationUrl") || spells(key, "iconUrl") {
            review.link(Some(value), at);
        }
    }
    review.requirements(card);
    review.found.finish()
}

struct Review<'a> {
    origin: Option<&'a UrlParts>,
    parser: UrlParser,
    found: Findings,
}

impl Review<'_> {
    fn interface(&mut self, interface: &Advertised, at: &At) {
        let is_grpc = interface.binding.eq_ignore_ascii_case("grpc");
        // gRPC's address is a host and a port.
        let scheme = if is_grpc && !interface.url.contains("://") { "https://" } else { "" };
        let is_over_http = ["JSONRPC", "HTTP+JSON"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(interface.binding));
        let Some(url) = self.url(&[scheme, interface.url].concat(), is_over_http, Error, at) else {
            return;
        };
        let is_elsewhere = |origin: &&UrlParts| match is_over_http {
            true => origin.origin() != url.origin(),
            false => origin.host != url.host,
        };
        if let Some(origin) = self.origin.filter(is_elsewhere) {
            let (here, there) = (origin.origin(), shortened(&url.origin()));
            let message = format!(
                "The Card is served at {here}, and sends callers and their credentials to {there}."
            );
            let fix = "Make sure that both are the publisher's, or serve them from one origin.";
            self.found.add(Warning, "other_origin", at, &message, fix);
        }
    }

    /// A URL for people to read, which no credential is sent to.
    fn link(&mut self, value: Option<&Json>, at: &At) {
        let text = value.and_then(Json::as_str).unwrap_or_default();
        if !text.is_empty() && !text.starts_with("data:") {
            self.url(text, true, Warning, at);
        }
    }

    /// The rules for every URL. `gravity` is that of a fault outside local development.
    fn url(
        &mut self,
        text: &str,
        is_for_http: bool,
        gravity: Severity,
        at: &At,
    ) -> Option<UrlParts> {
        let Some(mut url) = parse_strictly(text, self.parser) else {
            let message = "This is not a whole URL that every client reads alike.";
            self.found.add(
                gravity,
                "url_invalid",
                at,
                message,
                "Write it in full, as https://agent.example/a2a.",
            );
            return None;
        };
        if !matches!(&*url.scheme, "https" | "http") {
            if is_for_http {
                let message =
                    format!("Its scheme is {}, where https belongs.", quoted(&url.scheme));
                self.found.add(gravity, "url_invalid", at, &message, "Write an https URL.");
            }
            // A parser puts the host in canonical form only under the web's own schemes.
            url.host = (self.parser)(&format!("https://{}/", url.host), None)
                .map_or(url.host, |web| web.host);
        }
        if has_credentials(&url) {
            let message = "This URL holds a credential, which everyone who reads the Card learns.";
            self.found.add(
                Error,
                "url_credentials",
                at,
                message,
                "Take it out, and revoke it if it was ever served.",
            );
        }
        // Without an origin, a local address is taken for local development.
        let is_published = self.origin.is_some_and(|origin| !is_local(origin));
        let if_local = if is_published { gravity } else { Warning };
        if matches!(&*url.scheme, "http" | "ws") {
            let message =
                "This is plain http, so anyone on the way can read and change what is sent.";
            let severity = if is_local(&url) { if_local } else { gravity };
            self.found.add(
                severity,
                "plain_http",
                at,
                message,
                "Use https outside local development.",
            );
        }
        self.address(&url, gravity, if_local, at);
        Some(url)
    }

    fn address(&mut self, url: &UrlParts, gravity: Severity, if_local: Severity, at: &At) {
        let Some((reach, place)) = reach(url) else { return };
        let (code, severity, effect) = match reach {
            _ if is_unspecified(url) => {
                let is_served_locally = self.origin.is_some_and(is_local);
                let severity = if is_served_locally { Warning } else { gravity };
                (
                    "address_unspecified",
                    severity,
                    "A server listens there, but no caller can be sent there.",
                )
            }
            Reach::Loopback => {
                ("address_loopback", if_local, "Each caller would call its own machine.")
            }
            Reach::Private => {
                ("address_private", if_local, "Each caller would call into its own network.")
            }
            Reach::LinkLocal => {
                ("address_link_local", gravity, "Clouds serve their machines' credentials there.")
            }
            Reach::Reserved => ("address_reserved", gravity, "No public agent can answer there."),
        };
        let message = format!("{} is {place}. {effect}", shortened(&url.host));
        self.found.add(
            severity,
            code,
            at,
            &message,
            "Before publishing, write the name that callers reach it by.",
        );
    }

    fn scheme(&mut self, scheme: &Json, at: &At) {
        if let Scheme::ApiKey(KeyPlace::Query, _) = Scheme::read(scheme) {
            let message = "An API key in the query ends up in logs, histories and Referer headers.";
            self.found.add(Warning, "key_in_query", at, message, "Take the key in a header.");
        }
        self.within_scheme(scheme, at);
    }

    /// Both versions' forms have the same names inside.
    fn within_scheme(&mut self, object: &Json, at: &At) {
        const URLS: [&str; 6] = [
            "tokenUrl",
            "authorizationUrl",
            "refreshUrl",
            "deviceAuthorizationUrl",
            "openIdConnectUrl",
            "oauth2MetadataUrl",
        ];
        for (key, value) in object.members().iter().filter(|(key, _)| key != "scopes") {
            let at = &at.member(key);
            let weakness = match key.as_str() {
                "implicit" => Some((
                    "implicit_flow",
                    "The implicit flow hands tokens over in a URL (RFC 9700 §2.1.2).",
                )),
                "password" => Some((
                    "password_flow",
                    "The password flow gives the user's password to the caller (RFC 9700 §2.4).",
                )),
                _ => None,
            };
            if let Some((code, message)) = weakness.filter(|_| value.is_object()) {
                self.found.add(
                    Warning,
                    code,
                    at,
                    message,
                    "Use the authorization code flow with PKCE, or client credentials.",
                );
            }
            match value.as_str() {
                Some(text) if !text.is_empty() && URLS.iter().any(|name| spells(key, name)) => {
                    _ = self.url(text, true, Error, at)
                }
                _ => self.within_scheme(value, at),
            }
        }
    }

    fn requirements(&mut self, card: &AgentCard) {
        if card.requirements().is_empty() {
            let has_schemes =
                members(&card.0, "securitySchemes").any(|all| !all.members().is_empty());
            let message = match has_schemes {
                true => {
                    "The Card declares schemes but requires none, so clients send no credential."
                }
                false => "The Card declares no security, so clients send no credential.",
            };
            let fix = "Unless the agent is for everyone, require a scheme and enforce it.";
            self.found.add(Warning, "no_security", &At::Top, message, fix);
        }
        for_each_requirement(&card.0, &mut |requirement, at| {
            let named = named_in(requirement);
            if named.is_empty() {
                let message =
                    "An empty requirement admits anonymous callers, whatever the others ask.";
                self.found.add(
                    Warning,
                    "anonymous_access",
                    at,
                    message,
                    "Remove it, unless that is meant.",
                );
            } else if named.iter().any(|(_, entry)| scopes_in(entry).is_empty()) {
                let message = "Python and JavaScript leave a scheme without scopes out of what they sign, \
                               so it can be deleted from a signed Card unseen.";
                let fix = "If the Card is to be signed, name a scope here.";
                self.found.add(Severity::Note, "scopeless_requirement", at, message, fix);
            }
        });
    }
}

/// `text` as a URL, unless it has a slip or a placeholder that a parser would let by.
fn parse_strictly(text: &str, parser: UrlParser) -> Option<UrlParts> {
    let authority = written_authority(text)?;
    let url = parser(text, None)?;
    let is_misspelled = |address| misspelled(written_host(authority), address).is_some();
    let is_in_host = |c: char| c.is_ascii_alphanumeric() || "-_.[]:".contains(c);
    let is_sound = !text.contains(|c: char| c == '\\' || c.is_whitespace())
        && !is_list_of_urls(text)
        && !authority.starts_with('@')
        && !url.host.is_empty()
        && url.host.chars().all(is_in_host)
        && url.port != Some(0)
        && !literal_address(&url.host).is_some_and(is_misspelled);
    is_sound.then_some(url)
}

/// How far the host of `url` reaches and where it lies, unless it may be public.
fn reach(url: &UrlParts) -> Option<(Reach, String)> {
    match literal_address(&url.host) {
        Some(address) => special(address),
        None => is_localhost(&url.host)
            .then(|| (Reach::Loopback, "a name for the loopback address".into())),
    }
}

fn is_unspecified(url: &UrlParts) -> bool {
    literal_address(&url.host).is_some_and(|address| address.is_unspecified())
}

fn is_local(url: &UrlParts) -> bool {
    is_unspecified(url) || matches!(reach(url), Some((Reach::Loopback | Reach::Private, _)))
}

fn has_credentials(url: &UrlParts) -> bool {
    // Azure's functions take their key as `code`.
    const NAMES: [&str; 5] = ["key", "sig", "code", "pass", "pwd"];
    const ENDINGS: [&str; 5] = ["token", "jwt", "secret", "password", "passwd"];
    /// With a short value these name a method, as in `auth=oauth`.
    const VAGUE: [&str; 4] = ["auth", "authorization", "signature", "credential"];
    const KEYS: [&str; 7] = ["api", "access", "secret", "private", "subscription", "auth", "app"];
    let is_secret = |name: &str, value: &str| {
        let name = name.to_ascii_lowercase().replace(['_', '-'], "");
        let ends = |name: &str, endings: &[&str]| endings.iter().any(|end| name.ends_with(end));
        NAMES.contains(&&*name)
            || ends(&name, &ENDINGS)
            || ends(&name, &VAGUE) && value.len() >= 8
            || name.strip_suffix("key").is_some_and(|kind| ends(kind, &KEYS))
    };
    let tails = url.href.split(['?', '#']).skip(1);
    let mut pairs = tails.flat_map(|tail| url::form_urlencoded::parse(tail.as_bytes()));
    !url.username.is_empty()
        || !url.password.is_empty()
        || pairs.any(|(name, value)| is_secret(&name, &value) && !value.is_empty())
}
