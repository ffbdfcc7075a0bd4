//! Choosing, from a set, the key that signed a JWS.

use super::{Algorithm, Jws, Key, KeyError, KeySet, KeysError, SignatureError, Suite, Verified};
use crate::words::quoted_list;

/// Trying keys in turn costs time, and says little about who signed.
const MOST_TRIED: usize = 8;
/// For a token with a `kid`, which a bundle of certificates cannot match.
const MOST_TRIED_WITH_ID: usize = 32;

/// The key chosen from one set, and what it says of the signature.
pub type Search = Result<Trial, NoKey>;

#[derive(Clone, Debug)]
pub struct Trial {
    /// The key that matched, or else the most telling one that did not.
    pub key: Key,
    pub candidates: usize,
    pub signature: Result<Verified, SignatureError>,
}

#[derive(Clone, Debug)]
pub enum NoKey {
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

pub fn search(suite: Suite, jws: &Jws, set: &KeySet) -> Search {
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
