//! Where exported code finds its JWKS, and the slips that people make in saying so.

use super::names::is_invisible;
use crate::urls::is_list_of_urls;
use std::net::Ipv4Addr;

const NOWHERE: &str = "The keys have no place: give the https URL or the file path of the JWKS.";
const NOT_A_JWKS: &str = "The code reads a JWKS, not a PEM, a certificate or a key store. Paste \
    the key into the workbench, which offers it as jwks.json.";
const DISCOVERY: &str = "That is the issuer's discovery document: give the jwks_uri that it names.";
const NO_SCHEME: &str = "The place of the JWKS looks like a URL, but would be read as a file. \
    Start a URL with https://, and a path with ./ instead.";
const NOT_HTTPS: &str = "The JWKS URL is not https, so whoever is on the path can swap the keys. \
    Only localhost, 127.0.0.1 and [::1] may use http.";

const KEY_FILES: [&str; 10] = ["pem", "crt", "cer", "der", "key", "pub", "p8", "p12", "pfx", "jks"];

/// A place that the code can read, and that nobody on the network can stand in for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Place {
    File(String),
    Url(String),
}

impl Place {
    /// An error says what is wrong in a sentence.
    pub fn read(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let lower = text.to_ascii_lowercase();
        let path = lower.split(['?', '#']).next().unwrap_or_default();
        let is_content = ["{", "[\"", "[{", "[\n", "-----", "eyJ", "MII", "MFkw"];
        refuse(text.is_empty() || is_content.iter().any(|start| text.starts_with(start)), NOWHERE)?;
        refuse(
            text.starts_with(['"', '\'', '`', '<', '[', '“', '‘']),
            "The place of the JWKS is wrapped in quotes or brackets: give it bare.",
        )?;
        refuse(
            text.contains(|c: char| c.is_control() || is_invisible(c)),
            "The place of the JWKS has a line break or an invisible character in it.",
        )?;
        refuse(
            text.ends_with([',', ';', '"', '\'']) || is_list_of_urls(text),
            "The place of the JWKS ends in a comma or a quote, or is a list: give one, bare.",
        )?;
        refuse(path.rsplit_once('.').is_some_and(|(_, end)| KEY_FILES.contains(&end)), NOT_A_JWKS)?;
        let documents = ["openid-configuration", "oauth-authorization-server"];
        let is_named = |name: &&str| path.trim_end_matches('/').ends_with(name);
        refuse(documents.iter().any(is_named), DISCOVERY)?;
        match text.split_once("://") {
            Some((scheme, rest)) => url(&scheme.to_ascii_lowercase(), rest),
            None => check_path(&lower).map(|()| Self::File(text.into())),
        }
    }

    pub fn text(&self) -> &str {
        let (Self::File(text) | Self::Url(text)) = self;
        text
    }

    pub fn is_url(&self) -> bool {
        matches!(self, Self::Url(_))
    }

    /// Whether it is http, which only a loopback host may use.
    pub fn is_for_development(&self) -> bool {
        self.is_url() && self.text().starts_with("http:")
    }
}

fn refuse(is_wrong: bool, why: &'static str) -> Result<(), &'static str> {
    if is_wrong { Err(why) } else { Ok(()) }
}

/// Refuses whatever the six libraries' URL parsers could read as different hosts.
fn url(scheme: &str, rest: &str) -> Result<Place, &'static str> {
    refuse(scheme == "file", "Give the JWKS file as a path, not as a file: URL.")?;
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    refuse(authority.contains('@'), "The JWKS URL has a user name in it: give it without.")?;
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') => (host, Some(port)),
        _ => (authority, None),
    };
    refuse(
        host.is_empty() || port.is_some_and(|port| port.parse::<u16>().is_err()),
        "The JWKS URL is incomplete: it needs a host, and a port is a number.",
    )?;
    refuse(
        rest.contains(|c: char| !c.is_ascii_graphic() || "\"<>\\^`{|}".contains(c)),
        "The JWKS URL has a space, a placeholder or another character that a URL cannot hold.",
    )?;
    let is_loopback = host.eq_ignore_ascii_case("localhost")
        || host == "[::1]"
        || host.parse().is_ok_and(|address: Ipv4Addr| address.is_loopback());
    refuse(scheme != "https" && !(scheme == "http" && is_loopback), NOT_HTTPS)?;
    Ok(Place::Url(format!("{scheme}://{rest}")))
}

fn check_path(path: &str) -> Result<(), &'static str> {
    refuse(looks_like_url(path), NO_SCHEME)?;
    refuse(
        path.starts_with(['~', '$', '%']) || path.contains("${"),
        "The code expands no ~ or variable in the path of the JWKS: write it out.",
    )?;
    refuse(path.ends_with(['/', '\\']), "The place of the JWKS is a folder: name the file in it.")
}

/// `id.example/jwks.json`, `localhost:8080/certs` or `https:/id.example`, but not `conf.d/jwks.json`.
fn looks_like_url(path: &str) -> bool {
    let (first, has_more) = path.split_once('/').map_or((path, false), |(first, _)| (first, true));
    let is_domain = |(name, top): (&str, &str)| match has_more {
        true => !name.is_empty() && top.len() > 1 && top.bytes().all(|b| b.is_ascii_alphabetic()),
        false => ["com", "org", "net", "io", "example"].contains(&top),
    };
    path.starts_with("//")
        || ["http", "https", "localhost"].contains(&first)
        // One letter before a colon is a Windows drive.
        || first.find(':').is_some_and(|at| at > 1)
        || first.parse::<Ipv4Addr>().is_ok()
        || !first.starts_with('.') && first.rsplit_once('.').is_some_and(is_domain)
}
