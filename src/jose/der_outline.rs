//! Telling what DER is from its outline alone, which links no reader of keys or certificates.

use der::asn1::AnyRef;
use der::{Decode, Tag, Tagged};

/// ECDSA's two integers, as OpenSSL and Java write a signature.
pub(super) fn is_signature(bytes: &[u8]) -> bool {
    outline(bytes) == [Tag::Integer, Tag::Integer]
}

/// RFC 5958 §3.
pub(super) fn is_encrypted_key(bytes: &[u8]) -> bool {
    outline(bytes) == [Tag::Sequence, Tag::OctetString]
}

/// A key or certificate in any structure, and of any type.
pub(super) fn is_key(bytes: &[u8]) -> bool {
    matches!(outline(bytes)[..], [Tag::Sequence | Tag::Integer, _, ..])
}

/// The tags of a sequence's elements. Anything else has none.
fn outline(bytes: &[u8]) -> Vec<Tag> {
    Vec::<AnyRef<'_>>::from_der(bytes).unwrap_or_default().iter().map(Tagged::tag).collect()
}
