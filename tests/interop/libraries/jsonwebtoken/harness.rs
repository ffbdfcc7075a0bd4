//! Decides each line of tokens.txt with jsonwebtoken. See ../harness.js for the protocol.
#![deny(warnings)]

mod verifier;

use jsonwebtoken::errors::{Error, ErrorKind};
use jsonwebtoken::{DecodingKey, Validation, decode, decode_header, jwk::JwkSet};
use serde_json::Value;
use std::{env, fs};

fn by_default(keys: &JwkSet, token: &str) -> Result<Value, Error> {
    let header = decode_header(token)?;
    let jwk = header.kid.and_then(|kid| keys.find(&kid)).ok_or(ErrorKind::InvalidToken)?;
    let mut rules = Validation::new(header.alg);
    if let Ok(audience) = env::var("AUDIENCE") {
        rules.set_audience(&[audience]);
    }
    Ok(decode(token, &DecodingKey::from_jwk(jwk)?, &rules)?.claims)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let verify: Box<dyn Fn(&str) -> Result<Value, Error>> = if env::var("MODE")? == "exported" {
        let exported = verifier::Verifier::load()?;
        Box::new(move |token| exported.verify(token))
    } else {
        let keys = serde_json::from_str(&fs::read_to_string("jwks.json")?)?;
        Box::new(move |token| by_default(&keys, token))
    };
    for token in fs::read_to_string("tokens.txt")?.lines() {
        println!("{}", if verify(token).is_ok() { "accept" } else { "reject" });
    }
    Ok(())
}
