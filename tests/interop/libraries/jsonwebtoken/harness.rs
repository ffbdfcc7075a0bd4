//! Decides each line of stdin with jsonwebtoken. See ../harness.js for the protocol.
#![deny(warnings)]

mod verifier;

use jsonwebtoken::errors::{Error, ErrorKind};
use jsonwebtoken::{DecodingKey, Validation, decode, decode_header, jwk::JwkSet};
use serde_json::Value;
use std::{env, fs, io};
use verifier::{Refusal, Verifier};

fn by_default(keys: &JwkSet, token: &str) -> Result<Value, Error> {
    let header = decode_header(token)?;
    let jwk = header.kid.and_then(|kid| keys.find(&kid)).ok_or(ErrorKind::InvalidToken)?;
    let mut rules = Validation::new(header.alg);
    if let Ok(audience) = env::var("AUDIENCE") {
        rules.set_audience(&[audience]);
    }
    Ok(decode(token, &DecodingKey::from_jwk(jwk)?, &rules)?.claims)
}

fn exported(verifier: Option<&Verifier>, token: &str) -> &'static str {
    match verifier.map(|verifier| verifier.verify(token)) {
        Some(Ok(_)) => "accept",
        Some(Err(Refusal::InvalidToken(_))) => "reject",
        Some(Err(Refusal::InsufficientScope)) => "forbid",
        None => "unavailable",
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let decide: Box<dyn Fn(&str) -> &'static str> = if env::var("MODE")? == "exported" {
        let verifier = Verifier::load().ok();
        Box::new(move |token| exported(verifier.as_ref(), token))
    } else {
        let keys = serde_json::from_str(&fs::read_to_string("jwks.json")?)?;
        Box::new(move |token| if by_default(&keys, token).is_ok() { "accept" } else { "reject" })
    };
    for token in io::stdin().lines() {
        println!("{}", decide(&token?));
    }
    Ok(())
}
