//! What is true of a token whatever the policy: how it parses, and which key signed it.

use super::kind::{Statement, statements};
use super::possession::{Possession, Presentation};
use super::time::{Lifetime, TimeError};
use crate::jose::{
    Algorithm, FormatError, Jws, Key, KeyError, KeySet, KeysError, SignatureError, Suite, Verified,
};
use crate::json::Json;
use crate::urls::UrlParser;
use crate::words::quoted_list;

/// Trying keys in turn costs time, and says little about who signed.
const MOST_TRIED: usize = 8;
/// For a token with a `kid`, which a bundle of certificates cannot match.
const MOST_TRIED_WITH_ID: usize = 32;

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

/// The key chosen from one set, and what it says of the signature.
pub(super) type Search = Result<Trial, NoKey>;

#[derive(Clone, Debug)]
pub(super) struct Trial {
    /// The key that matched, or else the most telling one that did not.
    pub key: Key,
    pub candidates: usize,
    pub signature: Result<Verified, SignatureError>,
}

#[derive(Clone, Debug)]
pub(super) enum NoKey {
    Unreadable(KeysError),
    /// Nothing is served at the token's `jku`.
    Unreachable,
    /// No key is usable; holds why the first was skipped, if any was.
    Empty(Option<String>),
    /// The key that has the token's `kid` is for another algorithm.
    Unfit(Box<Key>),
    /// No key has the token's `kid`; holds the ids that are present.
    UnknownId(String),
    NoneFits,
    /// How many keys could be the signer's, and how many would be tried.
    Ambiguous(usize, usize),
    /// Also holds whether the key is a secret that did sign the token.
    Size(Box<Key>, KeyError, bool),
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

fn search(suite: Suite, jws: &Jws, set: &KeySet) -> Search {
    if set.keys.is_empty() {
        return Err(NoKey::Empty(set.skipped.first().map(ToString::to_string)));
    }
    let algorithm = Algorithm::named(jws.algorithm_name()).ok_or(NoKey::NoneFits)?;
    let kid = jws.header.text("kid");
    let keys = candidates(set, algorithm, kid)?;
    let limit = if kid.is_some() { MOST_TRIED_WITH_ID } else { MOST_TRIED };
    if keys.len() > limit {
        return Err(NoKey::Ambiguous(keys.len(), limit));
    }
    let mut outcome = Err(NoKey::NoneFits);
    for &key in &keys {
        if let Err(error) = key.check_size(algorithm) {
            let signed = suite.is_secret_of(key, jws);
            if signed || !matches!(outcome, Ok(_) | Err(NoKey::Size(.., true))) {
                outcome = Err(NoKey::Size(Box::new(key.clone()), error, signed));
            }
            continue;
        }
        let signature = suite.verify(key, algorithm, jws);
        if outcome.is_err() || matches!(signature, Ok(_) | Err(SignatureError::Mismatch)) {
            outcome = Ok(Trial { key: key.clone(), candidates: keys.len(), signature });
        }
        if signature.is_ok() {
            break;
        }
    }
    outcome
}

/// With a `kid`, the fitting keys that have it, or else those that have none. Without, all that fit.
fn candidates<'a>(
    set: &'a KeySet,
    algorithm: Algorithm,
    kid: Option<&str>,
) -> Result<Vec<&'a Key>, NoKey> {
    let fitting = |wanted: &dyn Fn(&Key) -> bool| -> Vec<&Key> {
        set.keys.iter().filter(|key| key.fits(algorithm) && wanted(key)).collect()
    };
    if kid.is_none() {
        return Ok(fitting(&|_| true));
    }
    let named = |key: &Key| key.id.as_deref() == kid;
    let choices = [fitting(&named), fitting(&|key| key.id.is_none())];
    choices.into_iter().find(|keys| !keys.is_empty()).ok_or_else(|| {
        match set.keys.iter().find(|key| named(key)) {
            Some(key) => NoKey::Unfit(Box::new(key.clone())),
            None => ids_present(set).map_or(NoKey::NoneFits, NoKey::UnknownId),
        }
    })
}

fn ids_present(set: &KeySet) -> Option<String> {
    let ids: Vec<&str> = set.keys.iter().filter_map(|key| key.id.as_deref()).collect();
    (!ids.is_empty()).then(|| quoted_list(&ids, "and"))
}
