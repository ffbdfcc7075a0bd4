//! The form that checks an endpoint against the registry's rules.

use super::{Answer, Fields, Tone, Verdict};
use crate::json::Json;
use crate::lessons::{Block, Field};
use crate::registry::check_endpoint;
use crate::urls::UrlParser;

/// Each sample's name, and the text of each [`EndpointField`].
pub const ENDPOINT_SAMPLES: [(&str, [&str; 3]); 4] = [
    ("Public", ["https://payments.agents.example/a2a", "93.184.215.14", ""]),
    ("Link-local", ["https://status.agents.example/a2a", "169.254.169.254", ""]),
    ("Loopback in hex", ["https://0x7f.1/a2a", "", ""]),
    ("Development host", ["http://dev.agents.example:8080/a2a", "10.0.0.7", "dev.agents.example"]),
];

/// A field of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndpointField {
    /// The endpoint's URL.
    Url,
    /// What its name resolves to.
    Addresses,
    /// The development hosts.
    Allowlist,
}

/// The endpoint form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EndpointForm {
    /// Its texts, in the order of [`EndpointField`].
    pub fields: Fields,
}

impl EndpointForm {
    /// What a field holds.
    pub fn text(&self, field: EndpointField) -> &str {
        &self.fields.texts[field as usize]
    }

    /// Takes what the reader has typed. A sample's addresses and allowlist go when its host does,
    /// or a name that leads inside could pass on another name's public address.
    pub fn set(&mut self, field: EndpointField, text: String, parser: UrlParser) {
        let host = |url: &str| parser(url.trim(), None).map(|url| url.host);
        if field == EndpointField::Url && host(&text) != host(self.text(field)) {
            self.fields.retire_sample();
        }
        self.fields.set(field as usize, text);
    }

    /// Whether the registry would contact the endpoint.
    pub fn answer(&self, parser: UrlParser) -> Answer {
        let [url, addresses, allowlist] = &self.fields.texts;
        if url.trim().is_empty() {
            return Answer::Waiting(String::new());
        }
        let allowlist = Json::from(allowlist.as_str());
        let report = match check_endpoint(
            url,
            &[addresses],
            &allowlist.as_list().unwrap_or_default(),
            parser,
        ) {
            Ok(report) => report,
            Err(mistake) => return Answer::Mistake(mistake),
        };
        let mut blocks = vec![Block::Checks(report.checks)];
        if let Some((origin, challenge)) = report.origin.zip(report.challenge_url) {
            let origin = Field::new("origin", &origin, "What a binding proves control of.");
            let challenge =
                Field::new("challenge", &challenge, "Where the provider serves the proof.");
            blocks.push(Block::Fields("Canonical form".into(), vec![origin, challenge]));
        }
        let (tone, heading) = match report.reason {
            None => (Tone::Yes, "Allowed"),
            Some(_) => (Tone::No, "Not allowed"),
        };
        let (reason, message) = (report.reason, report.message);
        Answer::Checked(Verdict { tone, heading, reason, message, remarks: Vec::new(), blocks })
    }
}
