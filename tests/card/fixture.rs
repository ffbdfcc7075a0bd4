//! A sound Card in each shape, and ways to change, sign and check them.

use crate::signing::{json, jwk, key, with};
use agent_trust_lab::card::{AgentCard, CardReport, Form, Severity, read_origin};
use agent_trust_lab::jose::{KeySet, base64url, signature_of};
use agent_trust_lab::urls::parse_url;

pub const PLAIN: &str = include_str!("../../src/lessons/card/card.json");
pub const HEADER: &str = r#"{"alg":"EdDSA","typ":"JOSE","kid":"main"}"#;

pub fn current(changes: &str) -> String {
    with(PLAIN, changes)
}

pub fn older(changes: &str) -> String {
    let shape = r#"{"supportedInterfaces":null,"securityRequirements":null,"protocolVersion":"0.3.0",
        "url":"https://payments.agents.example/a2a","security":[{"bearer":["payments:write"]}],
        "securitySchemes":{"bearer":{"type":"http","scheme":"Bearer","bearerFormat":"JWT"}}}"#;
    with(&current(shape), changes)
}

/// The plain Card with its one interface at `url`.
pub fn at(url: &str) -> String {
    current("{}").replace("https://payments.agents.example/a2a", url)
}

pub fn signature(card: &str, form: Form, header: &str, signer: &str) -> String {
    let bytes = form.of(&AgentCard::read(card).unwrap()).unwrap().canonical().unwrap();
    let [protected, payload] = [header, &bytes].map(|part| base64url::encode(part.as_bytes()));
    let jws = key(signer).sign(&format!("{protected}.{payload}")).unwrap();
    format!(r#"{{"protected":"{protected}","signature":"{}"}}"#, signature_of(&jws))
}

pub fn with_signatures(card: &str, signatures: &[String]) -> String {
    let mut card = json(card);
    card.set("signatures", json(&format!("[{}]", signatures.join(","))));
    card.to_string()
}

pub fn signed(card: &str, form: Form) -> String {
    with_signatures(card, &[signature(card, form, HEADER, "main")])
}

pub fn check_with(card: &str, keys: &str, origin: &str) -> CardReport {
    let origin = read_origin(origin, parse_url).unwrap();
    CardReport::of(card, KeySet::read_optional(keys).as_ref(), origin.as_ref(), parse_url)
}

pub fn check(card: &str) -> CardReport {
    check_with(card, "", "")
}

pub fn verify(card: &str) -> CardReport {
    check_with(card, &jwk("main", "{}"), "")
}

/// The findings of one severity, each as `code path`, with commas between them.
pub fn found(report: &CardReport, severity: Severity) -> String {
    let alike = report.findings.iter().filter(|finding| finding.severity == severity);
    alike
        .map(|one| format!("{} {}", one.code, one.path).trim().to_owned())
        .collect::<Vec<_>>()
        .join(", ")
}
