//! A set of keys, read from text as people paste or save it.

use super::algorithm::{Algorithm, KeyKind};
use super::key::{Imported, Key, KeyError, Material};
use super::{base64url, der_key, jwk, paste};
use crate::evidence::quoted;
use crate::json::{Json, JsonError};
use std::fmt;

/// The longest text that is read as keys.
pub const MAX_KEY_BYTES: usize = 1024 * 1024;
/// The most keys in one set.
pub const MAX_KEYS: usize = 1000;

const PEM_START: &str = "-----BEGIN ";

/// The keys that a receiver trusts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeySet {
    /// The keys that can verify.
    pub keys: Vec<Key>,
    /// A sentence for each key that was left out, and why.
    pub skipped: Vec<String>,
    /// Whether the text held a private key, of which only the public half was kept.
    pub had_private: bool,
}

/// Why no set could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeysError {
    /// Past [`MAX_KEY_BYTES`].
    TooLong,
    /// Past [`MAX_KEYS`].
    TooMany,
    /// Broken JSON.
    Json(JsonError),
    /// A PEM block that does not end, or whose body is not base64.
    Pem,
    /// A URL, or a discovery document that points to one.
    Elsewhere,
    /// Text with NUL characters, as UTF-16 has when read as UTF-8.
    Binary,
    /// None of the forms that keys come in.
    Unrecognised,
}

impl KeySet {
    /// Reads a JWKS, JWKs, or PEM with or without its armour. Blank text is an empty set.
    pub fn read(text: &str) -> Result<Self, KeysError> {
        if text.len() > MAX_KEY_BYTES {
            return Err(KeysError::TooLong);
        }
        if text.contains('\0') {
            return Err(KeysError::Binary);
        }
        let wrapping = |c: char| c.is_whitespace() || "\u{feff}\"'`“”‘’".contains(c);
        let text = text.trim_matches(wrapping);
        let mut set = Self::default();
        let is_jwk = ["\"kty\"", "\"keys\"", "\"x5c\""].iter().any(|name| text.contains(name));
        if is_jwk || text.contains('{') && !text.contains(PEM_START) {
            // A PEM inside a JWK is no second key, which would escape the JWK's restrictions.
            let outside = set.add_json(text)?;
            set.add_pem(&outside)?;
        } else if text.contains(PEM_START) {
            set.add_pem(text)?;
        } else if !text.is_empty() {
            set.add_unarmoured(text)?;
        }
        Ok(set)
    }

    /// Reads a JWKS, or one JWK.
    pub fn from_json(document: &Json) -> Result<Self, KeysError> {
        let mut set = Self::default();
        set.add_document(document).map(|()| set)
    }

    /// Adds a shared secret: exactly the bytes of `secret` in UTF-8.
    pub fn add_secret(&mut self, secret: &str) {
        let secret = Imported::new(Material::Secret(secret.into()), false);
        self.keep("The secret", Ok(secret));
    }

    /// The algorithms that at least one key fits.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        let fitted = |algorithm: &Algorithm| self.keys.iter().any(|key| key.fits(*algorithm));
        Algorithm::ALL.into_iter().filter(fitted).collect()
    }

    /// The sentence on why the key with this `kid` was left out, if it was.
    pub fn why_skipped(&self, id: &str) -> Option<&str> {
        let name = format!("Key {} ", quoted(id));
        self.skipped.iter().map(String::as_str).find(|sentence| sentence.starts_with(&name))
    }

    /// Every object in the text, so that a list of JWKs or several dropped files read as one set.
    /// Returns the text around them.
    fn add_json(&mut self, mut text: &str) -> Result<String, KeysError> {
        let mut outside = String::new();
        while let Some(start) = text.find('{') {
            let (document, rest) = Json::parse_prefix(&text[start..]).map_err(KeysError::Json)?;
            self.add_document(&document)?;
            outside.push_str(&text[..start]);
            text = rest;
        }
        Ok(outside + text)
    }

    fn add_document(&mut self, document: &Json) -> Result<(), KeysError> {
        let jwks = match document.get("keys") {
            Some(Json::Array(keys)) => keys,
            _ if document.get("kty").or(document.get("x5c")).is_some() => {
                std::slice::from_ref(document)
            }
            _ if document.get("jwks_uri").is_some() => return Err(KeysError::Elsewhere),
            _ => return Err(KeysError::Unrecognised),
        };
        self.make_room(jwks.len())?;
        for key in jwks {
            self.add(key.text("kid"), jwk::read(key));
        }
        Ok(())
    }

    fn add_pem(&mut self, text: &str) -> Result<(), KeysError> {
        let text = unescaped(text);
        let lines: Vec<&str> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let mut blocks = pem::parse_many(lines.join("\n")).map_err(|_| KeysError::Pem)?;
        if blocks.len() != text.matches(PEM_START).count() {
            return Err(KeysError::Pem);
        }
        blocks.retain(|block| block.tag() != "EC PARAMETERS");
        self.make_room(blocks.len())?;
        for block in blocks {
            self.add(None, der_key::read(block.contents()));
        }
        Ok(())
    }

    fn add_unarmoured(&mut self, text: &str) -> Result<(), KeysError> {
        if text.contains("://") {
            return Err(KeysError::Elsewhere);
        }
        match base64url::decode_standard(&unescaped(text)).map(|document| der_key::read(&document))
        {
            None | Some(Err(KeyError::Unrecognised)) => return Err(KeysError::Unrecognised),
            Some(key) => self.add(None, key),
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.keys.len() + self.skipped.len()
    }

    fn make_room(&self, more: usize) -> Result<(), KeysError> {
        if self.count() + more > MAX_KEYS { Err(KeysError::TooMany) } else { Ok(()) }
    }

    fn add(&mut self, id: Option<&str>, read: Result<Imported, KeyError>) {
        let name = id.map_or_else(|| (self.count() + 1).to_string(), quoted);
        self.keep(&format!("Key {name}"), read);
    }

    fn keep(&mut self, name: &str, read: Result<Imported, KeyError>) {
        match read.and_then(refuse_public_secret) {
            Ok(imported) => {
                self.had_private |= imported.was_private;
                self.keys.push(imported.key);
            }
            Err(error) => self.skipped.push(format!("{name} is skipped: it {error}.")),
        }
    }
}

/// Undoes the escapes that PEM gains in JSON and in environment files.
fn unescaped(text: &str) -> String {
    const ESCAPES: [(&str, &str); 4] = [("\\n", "\n"), ("\\r", ""), ("\\/", "/"), ("\\u003d", "=")];
    paste::replaced(text, &ESCAPES)
}

/// RFC 8725 §2.1: whoever knows a public key could sign with it as an HMAC secret.
fn refuse_public_secret(imported: Imported) -> Result<Imported, KeyError> {
    let Material::Secret(bytes) = &imported.key.material else { return Ok(imported) };
    let secret = |key: &Key| key.kind() == KeyKind::Secret;
    // A key that is skipped, for its type or purpose, is just as public.
    let public = |set: KeySet| !set.skipped.is_empty() || !set.keys.iter().all(secret);
    // Each nested secret is a quarter shorter than the text around it, which bounds the recursion.
    let as_text = |text: &str| text.contains(PEM_START) || KeySet::read(text).is_ok_and(public);
    match der_key::read(bytes) {
        Err(KeyError::Unrecognised) if !str::from_utf8(bytes).is_ok_and(as_text) => Ok(imported),
        _ => Err(KeyError::PublicAsSecret),
    }
}

impl fmt::Display for KeysError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "The key text is longer than the limit of 1 MiB."),
            Self::TooMany => write!(f, "There are more keys than the limit of 1,000."),
            Self::Json(error) => write!(f, "The key text {error}."),
            Self::Pem => write!(f, "A PEM block is truncated, encrypted or not base64."),
            Self::Elsewhere => write!(
                f,
                "This says where the keys are, and nothing is fetched here. Open the JWKS URL \
                 (jwks_uri) yourself and paste what it returns."
            ),
            Self::Binary => write!(f, "The key text is binary or UTF-16. Save it as UTF-8 text."),
            Self::Unrecognised => write!(
                f,
                "The key text is not a JWKS, a JWK, or a whole PEM key or certificate. A shared \
                 secret has a field of its own."
            ),
        }
    }
}

impl std::error::Error for KeysError {}
