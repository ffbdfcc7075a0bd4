//! What bytes prove: compact JWS, keys, algorithms and signing. Knows no policy.

mod algorithm;
pub mod base64url;
mod der_key;
mod der_outline;
mod jwk;
mod jwk_writer;
mod jws;
mod key;
mod key_margins;
mod key_set;
mod key_text;
mod mint;
mod paste;
pub(crate) mod selection;
mod sign;
mod thumbprint;
mod verify;

pub use algorithm::{Algorithm, Curve, KeyKind};
pub use jws::{FormatError, Jws, MAX_TOKEN_BYTES, Segment};
pub use key::{Key, KeyError};
pub use key_set::{KeySet, KeysError, MAX_KEY_BYTES, MAX_KEYS, Skipped};
pub use mint::{Draft, Making, signature_of};
pub use paste::{AuthScheme, Found, Paste, Place, request_in};
pub use sign::{SigningError, SigningKey, signing_input};
pub use thumbprint::{CertificateError, MAX_CERTIFICATE_BYTES, certificate_thumbprint, digest};
pub use verify::{SignatureError, Suite, Verified};
