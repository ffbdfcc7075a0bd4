//! A token explained field by field, for the lessons and the workbench.

use super::{Block, Field};
use crate::json::Json;
use crate::receiver::{Facts, time};

const SELF_DECLARED: &str = "A key that the token picks for itself. A forger would pick their own.";

const HEADER: [(&str, &str); 12] = [
    ("alg", "The algorithm that the token says it is signed with."),
    ("typ", "What kind of token it says it is."),
    ("kid", "Which of the issuer's keys to try. A hint, not a proof."),
    ("jku", "A URL where the token says its keys are. A forger would name their own."),
    ("x5u", SELF_DECLARED),
    ("jwk", SELF_DECLARED),
    ("x5c", SELF_DECLARED),
    ("x5t", "The SHA-1 thumbprint of the signer's certificate."),
    ("cty", "The type of the payload."),
    ("crit", "Extensions that a verifier must understand, or else refuse the token."),
    ("enc", "The content encryption algorithm: the token is a JWE."),
    ("nonce", "In a header, the mark of a Microsoft Graph token, which only Graph can verify."),
];

const CLAIMS: [(&str, &str); 19] = [
    ("iss", "Issuer: who vouches for these claims."),
    ("sub", "Subject: whom the token is about."),
    ("aud", "Audience: whom the token is for."),
    ("exp", "Expires"),
    ("nbf", "Valid from"),
    ("iat", "Issued"),
    ("jti", "A unique id, by which a replay can be noticed."),
    ("scope", "What the caller may ask for. Authorization checks this later."),
    ("scp", "What the caller may ask for, as Entra and Okta spell scope."),
    ("typ", "What kind of token it is, as Keycloak writes it."),
    ("token_use", "What kind of token it is, as Cognito writes it."),
    ("at_hash", "In an ID token, the hash of the access token that came with it."),
    ("c_hash", "In an ID token, the hash of the authorization code that came with it."),
    ("events", "What happened, in a logout or security event token."),
    ("act", "Actor: who is acting for the subject."),
    ("azp", "The client that the token was issued to."),
    ("client_id", "The client that the token was issued to."),
    ("nonce", "Ties an ID token to one sign-in."),
    ("cnf", "A key that the caller must also prove that it holds."),
];

/// The token's segments, header and claims, with times measured from `now`.
pub fn token_detail(token: &str, facts: &Facts, now: f64) -> Vec<Block> {
    let Some(header) = facts.header() else { return Vec::new() };
    let mut blocks = vec![Block::Token(token.into()), fields("Header", header, &HEADER, now)];
    match (facts.unverified_claims(), facts.jws()) {
        (Some(claims), _) => blocks.push(fields("Claims", claims, &CLAIMS, now)),
        (None, Some(jws)) => {
            blocks
                .push(Block::Code("Payload".into(), String::from_utf8_lossy(&jws.payload).into()));
        }
        (None, None) => {}
    }
    blocks
}

fn fields(caption: &str, object: &Json, glossary: &[(&'static str, &str)], now: f64) -> Block {
    let field = |(name, value): &(String, Json)| {
        let mut field = Field::new(name, &value.to_string(), "");
        if let Some(&(name, meaning)) = glossary.iter().find(|entry| entry.0 == name) {
            field.note = meaning.into();
            field.flagged = matches!(name, "jku" | "jwk" | "x5u" | "x5c" | "crit");
            if matches!(name, "exp" | "nbf" | "iat") {
                field.note = match time::instant(name, value) {
                    Ok(at) => format!("{meaning} {}, {}.", time::date(at), time::distance(at, now)),
                    Err(_) => "Not a time in Unix seconds.".into(),
                };
            }
        }
        field
    };
    Block::Fields(caption.into(), object.members().iter().map(field).collect())
}
