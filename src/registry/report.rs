//! The registry's endpoint rules, applied to what a reader types.

use super::endpoint::Finding;
use super::{Allowlist, Endpoint, Reason, Refusal, UrlParser, unwrapped};
use crate::addresses::{literal_address, misspelled};
use crate::evidence::{Check, Status};
use crate::json::Json;
use crate::words::quoted;
use std::net::IpAddr;

/// The most addresses that [`check_endpoint`] takes.
pub const MAX_ADDRESSES: usize = 64;
const MAX_ADDRESS_BYTES: usize = 8192;

/// Whether the registry would send a challenge to an endpoint, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EndpointReport {
    /// The code of the first refusal; none when the endpoint is allowed.
    pub reason: Option<&'static str>,
    /// The verdict in a sentence.
    pub message: String,
    /// The canonical origin, if the URL has one.
    pub origin: Option<String>,
    /// Where the proof would be served, with `{id}` for the challenge's id.
    pub challenge_url: Option<String>,
    /// Every check, not only the first to fail.
    pub checks: Vec<Check>,
}

impl EndpointReport {
    /// The report as the API returns it.
    pub fn to_json(&self) -> Json {
        Json::object(vec![
            ("allowed", self.reason.is_none().into()),
            ("reason", self.reason.into()),
            ("message", self.message.as_str().into()),
            ("origin", self.origin.as_deref().into()),
            ("challengeUrl", self.challenge_url.as_deref().into()),
            ("checks", self.checks.iter().map(Check::to_json).collect()),
        ])
    }

    fn add(&mut self, name: &'static str, finding: Finding) {
        self.checks.push(match finding {
            Ok(evidence) => Check::new(name, Status::Passed, evidence),
            Err(refusal) => {
                if self.reason.is_none() {
                    self.reason = Some(refusal.reason.code());
                    self.message.clone_from(&refusal.message);
                }
                refusal.to_check(name)
            }
        });
    }
}

/// Judges `url` under the default policy and `allowlist`, given the `addresses` of its name.
/// An item of `addresses` may hold several, with commas or white space between them.
///
/// A bad URL or address is a report. An invalid allowlist is an error, as a sentence.
pub fn check_endpoint(
    url: &str,
    addresses: &[&str],
    allowlist: &[&str],
    parser: UrlParser,
) -> Result<EndpointReport, String> {
    let allowlist = Allowlist::new(allowlist)?;
    let mut report = EndpointReport::default();
    match Endpoint::parse(unwrapped(url), None, parser) {
        Err(refusal) => report.add("url", Err(refusal)),
        Ok(endpoint) => {
            let origin = endpoint.origin();
            report.message = format!("The registry would send its challenge to {origin}.");
            report.origin = Some(origin.into());
            report.challenge_url = Some(endpoint.challenge_url("{id}"));
            report.add("url", Ok(format!("The origin is {origin}.")));
            report.add("scheme", endpoint.check_scheme(&allowlist));
            report.add("credentials", endpoint.check_credentials());
            report.add("query", endpoint.check_ending());
            report.add("address", check_destination(&endpoint, addresses, &allowlist, parser));
        }
    }
    Ok(report)
}

fn check_destination(
    endpoint: &Endpoint,
    addresses: &[&str],
    allowlist: &Allowlist,
    parser: UrlParser,
) -> Finding {
    endpoint.check_written_host(allowlist)?;
    let addresses = match endpoint.literal() {
        Some(address) => vec![address],
        None => read_addresses(addresses, parser)?,
    };
    endpoint.check_addresses(&addresses, allowlist)
}

fn read_addresses(items: &[&str], parser: UrlParser) -> Result<Vec<IpAddr>, Refusal> {
    let separator = |c: char| c == ',' || c.is_whitespace();
    let words = items.iter().flat_map(|item| item.split(separator)).map(unwrapped);
    let words = words.filter(|word| !word.is_empty());
    let bytes: usize = items.iter().map(|item| item.len()).sum();
    if bytes > MAX_ADDRESS_BYTES || words.clone().count() > MAX_ADDRESSES {
        return Err(Reason::TooLarge.because(format!(
            "The addresses are past the limit of {MAX_ADDRESSES}, or of {MAX_ADDRESS_BYTES} bytes."
        )));
    }
    let read = |word| {
        let fault = match read_address(word, parser).map(|read| (read, misspelled(word, read))) {
            Some((address, None)) => return Ok(address),
            Some((_, Some(fault))) => fault,
            None => "is not an IP address".into(),
        };
        Err(Reason::AddressInvalid.because(format!("{} {fault}.", quoted(word))))
    };
    words.map(read).collect()
}

/// Reads an address as a URL's host is read, which covers decimal, octal and hex spellings.
fn read_address(word: &str, parser: UrlParser) -> Option<IpAddr> {
    let bare = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(word);
    let ipv6 = bare.contains(':');
    // A zone, as in fe80::1%eth0, picks an interface and is no part of the address.
    let bare = if ipv6 { bare.split('%').next()? } else { bare };
    // Anything else could end the host early, and leave part of the word unread.
    if !bare.bytes().all(|byte| byte.is_ascii_hexdigit() || b".:xX".contains(&byte)) {
        return None;
    }
    let url = if ipv6 { format!("http://[{bare}]/") } else { format!("http://{bare}/") };
    literal_address(&parser(&url, None)?.host)
}
