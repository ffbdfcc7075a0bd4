//! Taking a compact JWS apart (RFC 7515 §7.1), and naming what else a text turns out to be.

use super::base64url;
use crate::json::{Json, JsonError};
use crate::words::{quoted, shortened};
use std::fmt;

/// The longest text that is read as, or searched for, a token.
pub const MAX_TOKEN_BYTES: usize = 64 * 1024;

/// The most different tokens in one text.
pub(super) const MAX_TOKENS: usize = 100;

/// A compact JWS whose segments decode. Nothing in it is proved yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jws {
    /// The protected header: an object with a string `alg`.
    pub header: Json,
    /// The payload's bytes.
    pub payload: Vec<u8>,
    /// The signature's bytes.
    pub signature: Vec<u8>,
    compact: String,
}

/// One of the three parts of a compact JWS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    /// The first.
    Header,
    /// The second.
    Payload,
    /// The third.
    Signature,
}

impl Segment {
    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Header => "header",
            Self::Payload => "payload",
            Self::Signature => "signature",
        }
    }

    fn check_alphabet(self, text: &str) -> Result<(), FormatError> {
        match text.trim_end_matches('=').chars().find(|c| !base64url::in_either_alphabet(*c)) {
            Some(stray) => Err(FormatError::Character(self, stray.into())),
            None => Ok(()),
        }
    }

    fn decode(self, text: &str) -> Result<Vec<u8>, FormatError> {
        self.check_alphabet(text)?;
        base64url::decode_either(text).ok_or(FormatError::CutShort(self))
    }

    fn object(self, bytes: &[u8]) -> Result<Json, FormatError> {
        let text = str::from_utf8(bytes).ok().filter(|text| text.trim_start().starts_with('{'));
        let text = text.ok_or(FormatError::NotAnObject(self))?;
        Json::parse(text).map_err(|error| FormatError::Json(self, error))
    }
}

/// Why a text is not a well-formed JWT.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormatError {
    /// There is no text.
    Empty,
    /// Past [`MAX_TOKEN_BYTES`].
    TooLong,
    /// Text with NUL characters, as UTF-16 has when read as UTF-8.
    Binary,
    /// Too many different tokens in one text to choose from.
    TooMany,
    /// No header can be found: a reference that only its issuer can look up.
    Opaque,
    /// The JSON serialization of a JWS or JWE.
    JsonSerialization,
    /// An A2A Agent Card, whose signatures look like the start of a token.
    AgentCard,
    /// A JWE, with its header.
    Encrypted(Json),
    /// This many segments instead of three.
    Segments(usize),
    /// A segment holds a character outside base64url.
    Character(Segment, String),
    /// A segment stops in the middle of a byte.
    CutShort(Segment),
    /// A segment is not a JSON object.
    NotAnObject(Segment),
    /// A segment is broken JSON.
    Json(Segment, JsonError),
    /// This header member is not a string.
    NotAString(&'static str),
    /// The payload travels apart from the token (RFC 7515 appendix F).
    Detached,
    /// The payload is not base64url-encoded (RFC 7797).
    Unencoded,
    /// A segment ends in `=`.
    Padded,
    /// A segment holds `+` or `/`.
    StandardAlphabet,
    /// The header's `crit`, which names extensions that are not implemented.
    Critical(Json),
}

impl Jws {
    /// Decodes exactly `text`. See [`Paste`](super::Paste) for text as people paste it.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        if text.len() > MAX_TOKEN_BYTES {
            return Err(FormatError::TooLong);
        }
        let segments: Vec<&str> = text.split('.').collect();
        let header = read_header(text, &segments)?;
        if header.get("enc").is_some() && segments.len() != 3 {
            return Err(FormatError::Encrypted(header));
        }
        if header.get("b64") == Some(&Json::Bool(false)) {
            return Err(FormatError::Unencoded);
        }
        Segment::Payload.check_alphabet(segments.get(1).unwrap_or(&""))?;
        let [_, payload, signature] = segments[..] else {
            return Err(FormatError::Segments(segments.len()));
        };
        check_header(&header)?;
        if payload.is_empty() {
            return Err(FormatError::Detached);
        }
        Ok(Self {
            header,
            payload: Segment::Payload.decode(payload)?,
            signature: Segment::Signature.decode(signature)?,
            compact: text.into(),
        })
    }

    /// Joins the parts of a JWS whose payload travels apart from it (RFC 7515 appendix F).
    pub fn detached(protected: &str, payload: &[u8], signature: &str) -> Result<Self, FormatError> {
        let header = Segment::Header.object(&Segment::Header.decode(protected)?)?;
        check_header(&header)?;
        Ok(Self {
            header,
            payload: payload.into(),
            signature: Segment::Signature.decode(signature)?,
            compact: [protected, &base64url::encode(payload), signature].join("."),
        })
    }

    /// The header's `alg`, as written.
    pub fn algorithm_name(&self) -> &str {
        self.header.text("alg").unwrap_or_default()
    }

    /// The bytes that the signature covers: the first two segments exactly as they were given.
    pub fn signing_input(&self) -> &[u8] {
        self.compact.rsplit_once('.').unwrap_or_default().0.as_bytes()
    }

    /// The token exactly as it was given.
    pub fn compact(&self) -> &str {
        &self.compact
    }

    /// The payload as a set of claims (RFC 7519 §7.2).
    pub fn claims(&self) -> Result<Json, FormatError> {
        Segment::Payload.object(&self.payload)
    }

    /// A fault that makes the token invalid, although it can be read and its signature checked.
    pub fn flaw(&self) -> Option<FormatError> {
        // No extension is implemented, so any `crit` is an unknown one (RFC 7515 §4.1.11).
        let critical = self.header.get("crit").cloned().map(FormatError::Critical);
        critical
            .or(self.compact.contains(['+', '/']).then_some(FormatError::StandardAlphabet))
            .or(self.compact.contains('=').then_some(FormatError::Padded))
    }
}

fn check_header(header: &Json) -> Result<(), FormatError> {
    match (header.text("alg"), header.get("kid")) {
        (None, _) => Err(FormatError::NotAString("alg")),
        (_, Some(kid)) if kid.as_str().is_none() => Err(FormatError::NotAString("kid")),
        _ => Ok(()),
    }
}

fn read_header(text: &str, segments: &[&str]) -> Result<Json, FormatError> {
    let first = segments.first().copied().unwrap_or_default();
    let header = Segment::Header.decode(first).and_then(|bytes| Segment::Header.object(&bytes));
    let has_member = |name: &&str| text.starts_with('{') && text.contains(name);
    header.map_err(|error| match segments.len() {
        _ if text.is_empty() => FormatError::Empty,
        _ if ["\"signature\"", "\"ciphertext\""].iter().any(has_member) => {
            FormatError::JsonSerialization
        }
        1 if first.starts_with("eyJ") => FormatError::Segments(1),
        _ if first.starts_with("eyJ") || matches!(error, FormatError::Json(..)) => error,
        _ => FormatError::Opaque,
    })
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "There is no token to check."),
            Self::TooLong => write!(f, "The token text is longer than the limit of 64 KiB."),
            Self::Binary => write!(f, "The token text is binary or UTF-16. Save it as UTF-8 text."),
            Self::TooMany => write!(f, "There are more tokens than the limit of {MAX_TOKENS}."),
            Self::Opaque => write!(
                f,
                "This is not a JWT: it has no JSON header. If it is an opaque token, only its \
                 issuer can say what it means (token introspection, RFC 7662)."
            ),
            Self::JsonSerialization => write!(
                f,
                "This is the JSON serialization of a JWS or JWE. A bearer token uses the compact \
                 form, header.payload.signature."
            ),
            Self::AgentCard => write!(
                f,
                "This is an Agent Card, not a token. The workbench, checkCard and trust-lab card \
                 check Cards."
            ),
            Self::Encrypted(_) => write!(
                f,
                "This is an encrypted token (a JWE), not a signed one. Only its header can be \
                 read without the recipient's private key."
            ),
            Self::Segments(count @ ..3) => {
                write!(f, "The token looks truncated: it has {count} of its 3 segments.")
            }
            Self::Segments(count) => write!(
                f,
                "The token has {count} segments instead of 3. It may be truncated with dots, or \
                 run into other text."
            ),
            Self::Character(segment, found) => {
                write!(f, "The {} holds {}, which is not base64url.", segment.name(), quoted(found))
            }
            Self::CutShort(segment) => write!(
                f,
                "The {} ends in the middle of a byte: the token is truncated or was altered.",
                segment.name()
            ),
            Self::NotAnObject(segment) => {
                write!(f, "The {} is not a JSON object, so this is not a JWT.", segment.name())
            }
            Self::Json(segment, error) => write!(f, "The {} {error}.", segment.name()),
            Self::NotAString(name) => write!(f, "The header needs {name} to be a string."),
            Self::Detached => write!(
                f,
                "The payload is empty: this is a JWS with detached content, which cannot be \
                 checked without that content."
            ),
            Self::Unencoded => write!(
                f,
                "This JWS has an unencoded payload (b64 is false, RFC 7797), which a JWT may not."
            ),
            Self::Padded => write!(
                f,
                "The segments have = padding, as AWS's load balancer writes them. RFC 7515 \
                 forbids padding, and removing it would change the signed bytes."
            ),
            Self::StandardAlphabet => write!(
                f,
                "The token is in standard base64: it has + or / where a JWT's base64url has - \
                 or _ (RFC 7515 §2)."
            ),
            Self::Critical(names) => write!(
                f,
                "The header's crit demands extensions that this verifier does not know: {}.",
                shortened(&names.to_string())
            ),
        }
    }
}

impl std::error::Error for FormatError {}
