//! Minting a token honestly, or in one of the ways that forgers try.

use super::sign::{SigningError, SigningKey, signing_input};
use crate::json::Json;

/// A token before it is signed.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    /// The key that signs it, which also gives its `alg`.
    pub key: &'a SigningKey,
    /// Its `kid`.
    pub key_id: &'a str,
    /// Its header's `typ`.
    pub typ: &'a str,
    /// Its claims.
    pub claims: &'a Json,
}

/// How a [`Draft`] becomes a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Making<'a> {
    /// Signed as it is.
    Signed,
    /// Signed, with a `jku` that says where the signer serves its own keys.
    WithJku(&'a str),
    /// Signed, with the signer's own key in the header as `jwk`.
    WithJwk,
    /// Signed, and then given these claims instead.
    Edited(&'a Json),
    /// With `alg: none` and no signature.
    Unsigned,
}

impl Draft<'_> {
    /// The compact token. Takes at most one signature.
    pub fn make(self, making: Making) -> Result<String, SigningError> {
        let Self { key, key_id, typ, claims } = self;
        let mut header = Json::object(vec![
            ("alg", key.algorithm().name().into()),
            ("typ", typ.into()),
            ("kid", key_id.into()),
        ]);
        match making {
            Making::Signed => {}
            Making::WithJku(url) => header.set("jku", url.into()),
            Making::WithJwk => header.set("jwk", key.public_jwk(key_id)),
            Making::Edited(edited) => {
                let genuine = key.mint(&header, claims)?;
                let input = signing_input(&header, edited);
                return Ok(format!("{input}.{}", signature_of(&genuine)));
            }
            Making::Unsigned => {
                header.set("alg", "none".into());
                return Ok(signing_input(&header, claims) + ".");
            }
        }
        key.mint(&header, claims)
    }
}

/// The last segment of a compact token.
pub fn signature_of(token: &str) -> &str {
    token.rsplit('.').next().unwrap_or_default()
}
