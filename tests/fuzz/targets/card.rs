//! An Agent Card: nothing panics, no signature is valid without its key, and a repair that leaves
//! nothing to decide gives a valid Card with one reading.
#![no_main]

use agent_trust_lab::card::{AgentCard, CardReport, Form, SignatureState};
use agent_trust_lab::jose::{KeySet, SigningKey};
use agent_trust_lab::urls::parse_url;

thread_local! {
    static KEYS: KeySet = KeySet::from_json(&SigningKey::ed25519(&[7; 32]).public_jwk("1")).unwrap();
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let report = KEYS.with(|keys| CardReport::of(text, Ok(keys), None, parse_url));
    assert!(!report.is_valid() && report.signature != SignatureState::Valid);
    assert!(!report.text().is_empty() && report.to_json().is_object());
    if let Some(repair) = report.repair.filter(|repair| repair.decisions.is_empty()) {
        let again =
            CardReport::of(&repair.card.to_string(), Ok(&KeySet::default()), None, parse_url);
        assert!(again.is_valid());
        let card = AgentCard::from_json(repair.card).unwrap();
        let bytes = Form::ALL.map(|form| form.of(&card).unwrap().canonical().unwrap());
        assert!(bytes.iter().all(|one| *one == bytes[0]), "{bytes:#?}");
    }
});
