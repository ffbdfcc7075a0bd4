//! What the page offers for one library: the code, and what this reader needs beside it.

use super::{Library, SafePolicy, differences};
use crate::jose::{Algorithm, Jws, Key, KeyKind, KeySet};
use crate::json::Json;
use crate::receiver::Facts;
use crate::words::quoted;

const BOUND: &str = "Your token is bound to a key or certificate. The code checks no proof, so it \
    refuses every token that has cnf. To take such tokens, use a library that verifies DPoP or \
    mutual TLS.";
const DEVELOPMENT: &str = "An http URL serves for development on this host. Deploy with https.";
const OTHER_FORM: &str = "The code reads only a JWKS whose keys are spelt out in base64url. You \
    pasted another form, so check what the URL serves, or use a file.";

/// A policy as one library's code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    library: Library,
    left_out: Vec<Algorithm>,
    /// What the code enforces: the policy, less any algorithm that the library lacks.
    pub policy: SafePolicy,
    /// The source file, or why there is none.
    pub code: Result<String, String>,
}

/// What a reader has put on the workbench.
#[derive(Clone, Copy, Default)]
pub struct Bench<'a> {
    /// Their token, exactly, or nothing.
    pub token: &'a str,
    /// Their keys, as pasted.
    pub key_text: &'a str,
    /// Their keys and secret, as read.
    pub keys: Option<&'a KeySet>,
    /// The leeway that the page judges with, which may be more than is exported.
    pub leeway: u32,
    /// The clock that the page judges with.
    pub now: f64,
}

/// What to show beside the code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// A sentence or two for each way in which the code is not what the reader may expect.
    pub notes: Vec<String>,
    /// The file that the code loads, where it loads one and the reader gave keys.
    pub key_file: Option<KeyFile>,
}

/// A reader's keys, to be saved as a JWKS. It never holds the private half of a key pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyFile {
    keys: Vec<Key>,
    path: String,
}

impl Offer {
    /// One key of a type that `library` lacks does not keep the code from the rest of its set.
    pub fn new(library: Library, wanted: &SafePolicy) -> Self {
        let narrowed = wanted.narrowed(&|algorithm| library.verifies(algorithm));
        let policy = narrowed.unwrap_or_else(|| wanted.clone());
        let mut left_out = wanted.algorithms().to_vec();
        left_out.retain(|algorithm| !policy.algorithms().contains(algorithm));
        Self { library, left_out, code: library.code(&policy), policy }
    }

    /// No signature is verified here, as this runs on every paste.
    pub fn advice(&self, bench: Bench<'_>) -> Advice {
        if self.code.is_err() {
            return Advice::default();
        }
        let place = &self.policy.place;
        let keys = self.usable(bench.keys);
        let mut notes =
            if bench.token.is_empty() { Vec::new() } else { self.on(bench.token, bench) };
        if !self.left_out.is_empty() {
            let names = Algorithm::list(&self.left_out, "and");
            let library = self.library.name();
            notes
                .push(format!("The code for {library} cannot verify {names}, so leaves that out."));
        }
        if place.is_url() && !keys.is_empty() && !is_plain_jwks(bench.key_text, &keys) {
            notes.push(OTHER_FORM.into());
        }
        if place.is_for_development() {
            notes.push(DEVELOPMENT.into());
        }
        let has_file = !place.is_url() && !keys.is_empty();
        Advice { notes, key_file: has_file.then(|| KeyFile { keys, path: place.text().into() }) }
    }

    /// Only these go in the file, so that a secret which the code has no use for stays out of it.
    fn usable(&self, set: Option<&KeySet>) -> Vec<Key> {
        let serves = |key: &&Key| {
            let mut algorithms = self.policy.algorithms().iter().copied();
            algorithms.any(|algorithm| key.fits(algorithm) && key.check_size(algorithm).is_ok())
        };
        set.iter().flat_map(|set| &set.keys).filter(serves).cloned().collect()
    }

    /// Where the code and the page part ways on `token`.
    fn on(&self, token: &str, bench: Bench<'_>) -> Vec<String> {
        let leeway = self.policy.leeway();
        let facts = Facts::gather(token, &KeySet::default());
        let mut notes = Vec::new();
        if facts.unverified_claims().is_some_and(|claims| claims.get("cnf").is_some()) {
            notes.push(BOUND.into());
        }
        if let Some(algorithm) = facts.jws().map(Jws::algorithm_name).and_then(Algorithm::named)
            && !self.policy.algorithms().contains(&algorithm)
        {
            let name = algorithm.name();
            notes.push(format!("Your token has alg {name}, which the code refuses."));
        }
        if facts.is_timely(bench.leeway, bench.now) && !facts.is_timely(leeway, bench.now) {
            notes.push(format!(
                "Your token needs more than the code's {leeway} s of leeway, so the code refuses it."
            ));
        }
        notes.extend(differences::shown(self.library, token, bench.keys, leeway, bench.now));
        notes
    }
}

/// Whether `text` is a JWKS that has `keys` as the code reads them: not in `x5c` alone, for one.
fn is_plain_jwks(text: &str, keys: &[Key]) -> bool {
    let set = Json::parse(text).unwrap_or_default();
    let listed = set.get("keys").map(Json::items).unwrap_or_default();
    let is_spelt_out = |jwk: &&Json| {
        let material = jwk.text("n").or(jwk.text("x"));
        material.is_some_and(|encoded| !encoded.contains(['+', '/']))
    };
    let ids: Vec<_> = listed.iter().filter(is_spelt_out).map(|jwk| jwk.text("kid")).collect();
    keys.iter().all(|key| ids.contains(&key.id.as_deref()))
}

impl KeyFile {
    /// The name that it is downloaded under.
    pub const NAME: &str = "jwks.json";

    /// The JWKS.
    pub fn text(&self) -> String {
        Json::object(vec![("keys", self.keys.iter().filter_map(Key::to_jwk).collect())]).pretty()
    }

    /// What it holds, and where it belongs.
    pub fn caption(&self) -> String {
        let holds = match self.keys.iter().any(|key| key.kind() == KeyKind::Secret) {
            true => "your shared secret, so keep it out of version control",
            false => "your keys, public halves only",
        };
        format!("The code loads {}. This file holds {holds}.", quoted(&self.path))
    }
}
