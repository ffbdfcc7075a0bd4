//! A set of keys, read from text as people paste or save it.

use super::algorithm::Algorithm;
use super::key::{Imported, Key, KeyError, Material};
use super::key_margins::sign_of_withdrawal;
use super::key_text::{self, PEM_START};
use super::{base64url, der_key, der_outline, jwk};
use crate::json::{Json, JsonError};
use crate::words::{quoted, quoted_list};
use std::fmt;

/// The longest text that is read as keys.
pub const MAX_KEY_BYTES: usize = 1024 * 1024;
/// The most keys in one set.
pub const MAX_KEYS: usize = 1000;

/// The keys that a receiver trusts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeySet {
    /// The keys that can verify.
    pub keys: Vec<Key>,
    /// The keys that were left out.
    pub skipped: Vec<Skipped>,
    /// Whether the text held a private key, of which only the public half was kept.
    pub had_private: bool,
}

/// A key that was left out, and why. `Display` is a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Why.
    pub error: KeyError,
    label: Label,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Label {
    Id(String),
    Number(usize),
    Secret,
    Unknown,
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
    /// A DER file, read as text.
    Der,
    /// A JWK as some language prints it, which no change of quotes makes JSON.
    Printed,
    /// JSON that holds keys under each of these names, so that it is unclear which to trust.
    SeveralSets(Vec<String>),
    /// A diff or a merge conflict, which shows withdrawn keys beside the current ones.
    Comparison,
    /// Several keys, of which one follows this mark or label, and so may be withdrawn.
    PartlyWithdrawn(&'static str),
    /// Text that was to hold keys, and holds none.
    Empty,
    /// A token's header, with the key that the token offers for itself.
    TokenHeader,
    /// A secret that is not in the encoding named.
    Secret(&'static str),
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
            // A DER sequence starts with the byte that is 0 in text, and UTF-16 with a NUL next.
            let is_der = text.starts_with('0') && !text.starts_with("0\0");
            return Err(if is_der { KeysError::Der } else { KeysError::Binary });
        }
        let text = text.trim_start_matches('\u{feff}');
        if key_text::is_comparison(text) {
            return Err(KeysError::Comparison);
        }
        let live = key_text::without_comments(text);
        let text = key_text::unwrapped(&live.text);
        let mut set = Self::default();
        let is_jwk = ["\"kty\"", "\"keys\"", "\"x5c\""].iter().any(|name| text.contains(name));
        if is_jwk || text.contains('{') && !text.contains(PEM_START) {
            let logged = key_text::in_json_log(text);
            let text = logged.as_deref().unwrap_or(text);
            set = Self::read_json(text).or_else(|error| match key_text::requoted(text) {
                Some(requoted) => Self::read_json(&requoted).map_err(|again| match again {
                    KeysError::Json(JsonError::Syntax(_)) => KeysError::Printed,
                    other => other,
                }),
                None if text.contains("kty:") || text.contains("kty=") => Err(KeysError::Printed),
                None => Err(error),
            })?;
        } else if text.contains(PEM_START) {
            set.add_pem(&[text])?;
        } else if !text.is_empty() {
            set.add_unarmoured(text)?;
        }
        if live.dropped_key {
            set.keep(Label::Unknown, Err(KeyError::CommentedOut));
        }
        Ok(set)
    }

    /// As [`read`](Self::read), where to give no keys is to waive a check: only blank text does so.
    pub fn read_optional(text: &str) -> Result<Self, KeysError> {
        let set = Self::read(text)?;
        if set.count() == 0 && !text.trim().is_empty() { Err(KeysError::Empty) } else { Ok(set) }
    }

    /// Reads a JWKS, or one JWK. Unlike [`read`](Self::read), it skips a JWK that has only `x5c`,
    /// so that its caller links no reader of certificates or private keys.
    pub fn from_json(document: &Json) -> Result<Self, KeysError> {
        let mut set = Self::default();
        set.add_document(document, jwk::read).map(|()| set)
    }

    /// Adds a shared secret of exactly these bytes.
    pub fn add_secret(&mut self, secret: impl Into<Vec<u8>>) {
        self.keep(Label::Secret, Ok(Imported::new(Material::Secret(secret.into()), false)));
    }

    /// The algorithms that at least one key fits.
    pub fn algorithms(&self) -> Vec<Algorithm> {
        let fitted = |algorithm: &Algorithm| self.keys.iter().any(|key| key.fits(*algorithm));
        Algorithm::ALL.into_iter().filter(fitted).collect()
    }

    /// The key with this `kid`, if it was left out.
    pub fn skipped_key(&self, id: &str) -> Option<&Skipped> {
        self.skipped.iter().find(|key| matches!(&key.label, Label::Id(own) if own == id))
    }

    /// Every object in the text, so that a list of JWKs or several dropped files read as one set.
    fn read_json(mut text: &str) -> Result<Self, KeysError> {
        let (mut set, mut outside) = (Self::default(), Vec::new());
        while let Some(start) = text.find('{') {
            let (document, rest) = Json::parse_prefix(&text[start..]).map_err(KeysError::Json)?;
            set.add_document(&document, jwk::read_with_certificate)?;
            outside.push(&text[..start]);
            text = rest;
        }
        outside.push(text);
        // A PEM inside a JWK is no second key, which would escape the JWK's restrictions.
        set.add_pem(&outside).map(|()| set)
    }

    fn add_document(
        &mut self,
        document: &Json,
        read: fn(&Json) -> Result<Imported, KeyError>,
    ) -> Result<(), KeysError> {
        let jwks = jwks_in(document)?;
        self.make_room(jwks.len())?;
        for key in jwks {
            self.add(key.text("kid"), read(key));
        }
        Ok(())
    }

    /// `outside` is the text before, between and after the JSON documents.
    fn add_pem(&mut self, outside: &[&str]) -> Result<(), KeysError> {
        let blocks = key_text::pem_blocks(&outside.concat()).ok_or(KeysError::Pem)?;
        if let Some(sign) = sign_of_withdrawal(outside) {
            return Err(KeysError::PartlyWithdrawn(sign));
        }
        self.make_room(blocks.len())?;
        for block in blocks {
            self.add(None, der_key::read(&block));
        }
        Ok(())
    }

    fn add_unarmoured(&mut self, text: &str) -> Result<(), KeysError> {
        if text.contains("://") {
            return Err(KeysError::Elsewhere);
        }
        let document = base64url::decode_either(&key_text::unescaped(text));
        match document.map(|document| der_key::read(&document)) {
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
        self.keep(id.map_or(Label::Number(self.count() + 1), |id| Label::Id(id.into())), read);
    }

    fn keep(&mut self, label: Label, read: Result<Imported, KeyError>) {
        match read.and_then(refuse_public_secret) {
            Ok(imported) => {
                self.had_private |= imported.was_private;
                self.keys.push(imported.key);
            }
            Err(error) => self.skipped.push(Skipped { error, label }),
        }
    }
}

/// The JWKs of a JWKS, of one JWK, or of the one member of other JSON that holds any.
fn jwks_in(document: &Json) -> Result<Vec<&Json>, KeysError> {
    let is_jwk = |value: &Json| value.get("kty").or(value.get("x5c")).is_some();
    match document.get("keys") {
        Some(Json::Array(keys)) => return Ok(keys.iter().collect()),
        _ if is_jwk(document) => return Ok(vec![document]),
        _ if document.get("alg").and(document.get("jwk")).is_some() => {
            return Err(KeysError::TokenHeader);
        }
        _ if document.items().iter().any(is_jwk) => return Ok(document.items().iter().collect()),
        _ => {}
    }
    let members = document.members().iter().map(|(name, value)| (name.as_str(), value));
    let (mut holders, mut with_pem) = (Vec::new(), Vec::new());
    for (name, value) in members.chain(document.items().iter().map(|item| ("[]", item))) {
        match jwks_in(value) {
            Ok(keys) if keys.iter().any(|key| is_jwk(key)) => holders.push((name, keys)),
            Err(error @ KeysError::SeveralSets(_)) => return Err(error),
            _ if holds_pem(value) => with_pem.push(name),
            _ => {}
        }
    }
    let is_by_id =
        |(name, keys): &(&str, Vec<&Json>)| keys.iter().all(|key| key.text("kid") == Some(name));
    match holders.len() {
        0 if document.get("jwks_uri").is_some() => Err(KeysError::Elsewhere),
        0 => Err(KeysError::Unrecognised),
        // One of them may be the retired keys, or another issuer's.
        count if !with_pem.is_empty() || count > 1 && !holders.iter().all(is_by_id) => {
            let names = holders.iter().map(|holder| holder.0).chain(with_pem);
            Err(KeysError::SeveralSets(names.map(str::to_owned).collect()))
        }
        _ => Ok(holders.into_iter().flat_map(|holder| holder.1).collect()),
    }
}

fn holds_pem(value: &Json) -> bool {
    let mut inner = value.members().iter().map(|(_, member)| member).chain(value.items());
    value.as_str().is_some_and(|text| text.contains(PEM_START)) || inner.any(holds_pem)
}

/// RFC 8725 §2.1: whoever knows a public key could sign with it as an HMAC secret.
fn refuse_public_secret(imported: Imported) -> Result<Imported, KeyError> {
    let Material::Secret(bytes) = &imported.key.material else { return Ok(imported) };
    match der_outline::is_key(bytes) || str::from_utf8(bytes).is_ok_and(spells_public_key) {
        true => Err(KeyError::PublicAsSecret),
        false => Ok(imported),
    }
}

/// A key that would be skipped, for its type or purpose, is just as public.
fn spells_public_key(text: &str) -> bool {
    let is_jwk = |text: &str| {
        let document = text.find('{').and_then(|start| Json::parse_prefix(&text[start..]).ok());
        document.is_some_and(|(document, _)| {
            jwks_in(&document)
                .is_ok_and(|keys| keys.iter().any(|key| key.text("kty") != Some("oct")))
        })
    };
    let body = base64url::decode_either(&key_text::unescaped(key_text::unwrapped(text)));
    text.contains(PEM_START)
        || body.is_some_and(|body| der_outline::is_key(&body))
        || is_jwk(text)
        || key_text::requoted(text).is_some_and(|text| is_jwk(&text))
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.label {
            Label::Id(id) => write!(f, "Key {}", quoted(id))?,
            Label::Number(number) => write!(f, "Key {number}")?,
            Label::Secret => write!(f, "The secret")?,
            Label::Unknown => write!(f, "A key")?,
        }
        write!(f, " is skipped: it {}.", self.error)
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
            Self::Der => write!(
                f,
                "This is a binary DER file. Paste what this prints for a key: openssl pkey -pubin \
                 -inform der -in FILE. For a certificate: openssl x509 -inform der -in FILE"
            ),
            Self::Printed => write!(
                f,
                "The key text is a JWK as a program prints it, with other quotes than JSON's. \
                 Print it as JSON (json.dumps, JSON.stringify), or paste the JWKS as it is served."
            ),
            Self::SeveralSets(names) => write!(
                f,
                "The JSON holds keys in several places: {}. Paste only those that you trust.",
                quoted_list(names, "and")
            ),
            Self::Comparison => write!(
                f,
                "This is a diff or a merge conflict, which shows removed keys too. Paste the keys \
                 as they are now."
            ),
            Self::PartlyWithdrawn(sign) => write!(
                f,
                "One of these keys follows {}, so it may be commented out or retired. Paste only \
                 those that you trust, with nothing around them.",
                quoted(sign.trim())
            ),
            Self::Empty => write!(f, "The key text holds no key."),
            Self::TokenHeader => write!(
                f,
                "This is a token's header, with a key that the token offers for itself. Get the \
                 keys from the issuer."
            ),
            Self::Secret(encoding) => write!(f, "The secret is not valid {encoding}."),
            Self::Unrecognised => write!(
                f,
                "The key text is not a JWKS, a JWK, or a whole PEM key or certificate. A shared \
                 secret has a field of its own."
            ),
        }
    }
}

impl std::error::Error for KeysError {}
