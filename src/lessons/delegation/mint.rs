//! The issuer's tokens and the callers' proofs, signed with fictional keys.

use super::cast::{Case, Hop, Party, Proving};
use crate::jose::{Key, SigningKey, digest};
use crate::json::Json;
use crate::lessons::NOW;

pub const ISSUER: &str = "https://id.agents.example";
const KEY_ID: &str = "issuer-ed-1";
const TOKEN_AGE: i64 = 40;
const TOKEN_LIFE: i64 = 300;
const PROOF_AGE: i64 = 5;

fn key_of(name: &str) -> SigningKey {
    SigningKey::ed25519(&SigningKey::fictional_seed(name))
}

pub struct Issuer(SigningKey);

impl Issuer {
    pub fn new() -> Self {
        Self(key_of(KEY_ID))
    }

    pub fn jwks(&self) -> Json {
        Json::object(vec![("keys", Json::Array(vec![self.0.public_jwk(KEY_ID)]))])
    }

    /// The last token of the chain of `case`.
    pub fn mint(&self, case: &Case) -> Result<String, String> {
        let hop = case.chain.last().ok_or("A case needs a token.")?;
        let mut claims = hop.claims();
        claims.set("iat", (NOW - TOKEN_AGE).into());
        claims.set("exp", (NOW - TOKEN_AGE + TOKEN_LIFE).into());
        if case.is_bound {
            let key = Key::from_jwk(&hop.holder.jwk()).map_err(|error| error.to_string())?;
            claims.set("cnf", Json::object(vec![("jkt", key.thumbprint().into())]));
        }
        let typ = if hop.scope.is_some() { "at+jwt" } else { "JWT" };
        let header = vec![("alg", "EdDSA".into()), ("typ", typ.into()), ("kid", KEY_ID.into())];
        Ok(self.0.mint(&Json::object(header), &claims)?)
    }
}

impl Hop {
    /// The claims that say who, for whom and for what (RFC 8693 §4).
    pub fn claims(&self) -> Json {
        let mut claims = vec![
            ("iss", ISSUER.into()),
            ("sub", self.subject.id.into()),
            ("aud", self.audience.id.into()),
        ];
        match self.scope {
            Some(scope) => {
                claims.extend([("client_id", self.holder.id.into()), ("scope", scope.into())])
            }
            None => claims.extend([
                ("nonce", "d41f7a90".into()),
                ("at_hash", "Zm4Tq0cV8hJr2LwXb6uEpA".into()),
            ]),
        }
        let nest = |earlier: Option<Json>, actor: &Party| {
            let members =
                [("sub", actor.id.into())].into_iter().chain(earlier.map(|act| ("act", act)));
            Some(Json::object(members.collect()))
        };
        claims.extend(self.actors.iter().rev().fold(None, nest).map(|act| ("act", act)));
        Json::object(claims)
    }
}

impl Party {
    fn jwk(self) -> Json {
        key_of(self.id).public_jwk(self.id)
    }
}

impl Proving {
    /// A DPoP proof for `token` (RFC 9449 §4.2).
    pub fn sign(&self, token: &str) -> Result<String, String> {
        let header =
            vec![("alg", "EdDSA".into()), ("typ", "dpop+jwt".into()), ("jwk", self.signer.jwk())];
        let claims = vec![
            ("jti", self.id.into()),
            ("htm", self.request.0.into()),
            ("htu", self.request.1.into()),
            ("iat", (NOW - PROOF_AGE).into()),
            ("ath", digest(token.as_bytes()).into()),
        ];
        Ok(key_of(self.signer.id).mint(&Json::object(header), &Json::object(claims))?)
    }
}
