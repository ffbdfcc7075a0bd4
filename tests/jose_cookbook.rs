//! The worked examples of RFC 7520, RFC 7797 and RFC 8037.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::KeySet;
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::{Inspection, Question};
use signing::{assert_refused, json};
use std::fs;

const COOKBOOK: &str = "../shared/vectors/jose-cookbook";

fn example(path: &str) -> Json {
    json(&fs::read_to_string(format!("{COOKBOOK}/{path}")).unwrap())
}

fn answer(example: &Json, token: &str) -> Inspection {
    let keys = example.get("input").unwrap().get("key").unwrap().pretty();
    Question { token: token.into(), keys, ..Question::default() }.answer()
}

fn compact(example: &Json) -> &str {
    example.get("output").unwrap().text("compact").unwrap()
}

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn every_attached_compact_jws_verifies_and_fails_once_altered() {
    for path in [
        "jws/4_1.rsa_v15_signature.json",
        "jws/4_2.rsa-pss_signature.json",
        "jws/4_3.ecdsa_signature.json",
        "jws/4_4.hmac-sha2_integrity_protection.json",
        "curve25519/jws.json",
    ] {
        let example = example(path);
        let verdict = answer(&example, compact(&example));
        assert_eq!(verdict.signature, "valid", "{path}");
        assert_refused(&verdict, "malformed", "payload is not a JSON object");
        let altered = compact(&example).replacen('.', ".AAAA", 1);
        assert_eq!(answer(&example, &altered).signature, "invalid", "{path}");
    }
}

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn every_other_compact_example_is_named() {
    for (path, name) in [
        ("jws/4_5.signature_with_detached_content.json", "detached content"),
        ("jwe/5_2.key_encryption_using_rsa-oaep_with_aes-gcm.json", "encrypted token (a JWE)"),
        ("rfc7797/hmac-sha2_b64_false.json", "unencoded payload"),
    ] {
        let example = example(path);
        assert_refused(&answer(&example, compact(&example)), "malformed", name);
    }
}

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn every_json_serialization_is_named() {
    let mut named = 0;
    for folder in ["jws", "jwe", "curve25519", "rfc7797"] {
        for file in fs::read_dir(format!("{COOKBOOK}/{folder}")).unwrap() {
            let example = example(&format!("{folder}/{}", file.unwrap().file_name().display()));
            let outputs = example.get("output").unwrap().members();
            for (_, output) in outputs.iter().filter(|(form, _)| form != "compact") {
                let verdict = answer(&example, &output.pretty());
                assert_refused(&verdict, "malformed", "JSON serialization");
                named += 1;
            }
        }
    }
    assert_eq!(named, 21);
}

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn the_example_keys_are_read() {
    for (file, usable, private) in [
        ("3_1.ec_public_key", 1, false),
        ("3_2.ec_private_key", 1, true),
        ("3_3.rsa_public_key", 1, false),
        ("3_4.rsa_private_key", 1, true),
        ("3_5.symmetric_key_mac_computation", 1, false),
        ("3_6.symmetric_key_encryption", 0, false),
    ] {
        let set = KeySet::read(&example(&format!("jwk/{file}.json")).pretty()).unwrap();
        assert_eq!((set.keys.len(), set.had_private), (usable, private), "{file}");
    }
}
