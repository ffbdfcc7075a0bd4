//! What is true of a token whatever the policy: how it parses, and which key signed it.

use super::kind::{Statement, statements};
use super::possession::{Possession, Presentation};
use super::time::{Lifetime, TimeError};
use crate::jose::selection::{NoKey, Search, search};
use crate::jose::{Algorithm, FormatError, Jws, KeySet, KeysError, Suite};
use crate::json::Json;
use crate::urls::UrlParser;

/// A token, parsed and verified once.
#[derive(Clone, Debug)]
pub struct Facts {
    pub(super) suite: Suite,
    pub(super) token: Result<Token, FormatError>,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub jws: Jws,
    pub flaw: Option<FormatError>,
    pub claims: Option<Claims>,
    pub algorithm: Option<Algorithm>,
    /// The algorithms that the pinned keys fit.
    pub fitting: Vec<Algorithm>,
    pub pinned: Search,
    /// What the token's own `jku` leads to, where that was looked up.
    pub jku: Option<Search>,
}

/// A payload that is a JSON object, and what follows from it.
#[derive(Clone, Debug)]
pub(super) struct Claims {
    pub json: Json,
    pub lifetime: Result<Lifetime, TimeError>,
    pub kinds: Vec<Statement>,
    pub possession: Possession,
}

impl Facts {
    /// Parses exactly `token`, and checks its signature against the `pinned` keys.
    pub fn gather(token: &str, pinned: &KeySet) -> Self {
        Self::gather_in(Suite::ALL, token, Ok(pinned))
    }

    /// The same with only the algorithms of `suite`, or with why the keys could not be read.
    pub fn gather_in(suite: Suite, token: &str, pinned: Result<&KeySet, &KeysError>) -> Self {
        let token = Jws::parse(token).map(|jws| {
            let claims = jws.claims();
            Token {
                flaw: jws.flaw().or_else(|| claims.as_ref().err().cloned()),
                claims: claims.ok().map(|json| Claims {
                    lifetime: Lifetime::of(&json),
                    kinds: statements(&jws.header, &json),
                    possession: Possession::of_bare(&json),
                    json,
                }),
                algorithm: Algorithm::named(jws.algorithm_name()),
                fitting: pinned.map(KeySet::algorithms).unwrap_or_default(),
                pinned: match pinned {
                    Ok(keys) => search(suite, &jws, keys),
                    Err(error) => Err(NoKey::Unreadable(error.clone())),
                },
                jku: None,
                jws,
            }
        });
        Self { token, suite }
    }

    /// Also examines what came with the token, without which a bound one is refused.
    pub fn presented(mut self, sent: &Presentation, parser: UrlParser) -> Self {
        if let Ok(Token { jws, claims: Some(claims), .. }) = &mut self.token {
            claims.possession = Possession::of(jws.compact(), &claims.json, sent, parser);
        }
        self
    }

    /// Also checks the signature against what `web`, a list of URLs and their keys, serves at the
    /// token's `jku`. Only [`KeySource::Jku`](super::KeySource::Jku) heeds the result.
    pub fn following_jku(mut self, web: &[(String, KeySet)]) -> Self {
        if let Ok(token) = &mut self.token
            && let Some(jku) = token.jws.header.get("jku")
        {
            let served = web.iter().find(|(url, _)| Some(url.as_str()) == jku.as_str());
            let keys = served.ok_or(NoKey::Unreachable);
            token.jku = Some(keys.and_then(|(_, keys)| search(self.suite, &token.jws, keys)));
        }
        self
    }

    /// The token's parts, if it is a JWS.
    pub fn jws(&self) -> Option<&Jws> {
        self.token.as_ref().ok().map(|token| &token.jws)
    }

    /// The header, if it can be read. It is not proved.
    pub fn header(&self) -> Option<&Json> {
        match &self.token {
            Ok(token) => Some(&token.jws.header),
            Err(FormatError::Encrypted(header)) => Some(header),
            Err(_) => None,
        }
    }

    /// The claims, if they can be read. They are not proved: see
    /// [`Decision::claims`](super::Decision::claims).
    pub fn unverified_claims(&self) -> Option<&Json> {
        Some(&self.token.as_ref().ok()?.claims.as_ref()?.json)
    }

    /// When the token says that it is valid.
    pub fn lifetime(&self) -> Option<Lifetime> {
        self.token.as_ref().ok()?.claims.as_ref()?.lifetime.ok()
    }
}
