//! Finding the public key in DER: a certificate, SPKI, PKCS#1, PKCS#8 or SEC1.
//!
//! The shape decides what a document is, so a key reads the same without its PEM label.

use super::algorithm::Curve;
use super::key::{Imported, KeyError, Material};
use der::asn1::{AnyRef, ObjectIdentifier};
use der::{Decode, Reader, SliceReader, Tag, Tagged};

const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const EC: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const CURVES: [(ObjectIdentifier, Curve); 3] = [
    (ObjectIdentifier::new_unwrap("1.2.840.10045.3.1.7"), Curve::P256),
    (ObjectIdentifier::new_unwrap("1.3.132.0.34"), Curve::P384),
    (ObjectIdentifier::new_unwrap("1.3.132.0.35"), Curve::P521),
];

type Element<'a> = (Tag, &'a [u8]);

pub(super) fn read(document: &[u8]) -> Result<Imported, KeyError> {
    use Tag::{BitString, Integer, OctetString, Sequence};
    let public = |material| Imported::new(material, false);
    let private = |material| Imported::new(material, true);
    match sequence(document)?[..] {
        // Certificate (RFC 5280 §4.1): the key is the sixth field after the optional version.
        [(Sequence, signed), (Sequence, _), (BitString, _)] => {
            let mut fields = elements(signed)?.into_iter().skip_while(|field| field.0 != Integer);
            let (_, info) = fields.nth(5).ok_or(KeyError::Unrecognised)?;
            subject_public_key(&elements(info)?).map(public)
        }
        ref info @ [(Sequence, _), (BitString, _)] => subject_public_key(info).map(public),
        [(Sequence, _), (OctetString, _)] => Err(KeyError::Encrypted),
        [(Integer, _), (Integer, _)] => pkcs1(document).map(public),
        [(Integer, _), (Integer, _), (Integer, _), ..] => pkcs1(document).map(private),
        // PKCS#8 (RFC 5958 §2).
        [(Integer, _), (Sequence, algorithm), (OctetString, inner), ..] => {
            private_key(algorithm, inner).map(private)
        }
        // SEC1 (RFC 5915 §3).
        [(Integer, _), (OctetString, scalar), (Tag::ContextSpecific { .. }, parameters), ..] => {
            ec_public_half(curve(&elements(parameters)?)?, scalar).map(private)
        }
        _ => Err(KeyError::Unrecognised),
    }
}

/// Whether `document` has the outline of a certificate. A request for one (RFC 2986) does not.
pub(super) fn is_certificate(document: &[u8]) -> bool {
    const FEWEST_FIELDS: usize = 6;
    match sequence(document).as_deref() {
        Ok([(Tag::Sequence, signed), (Tag::Sequence, _), (Tag::BitString, _)]) => {
            elements(signed).is_ok_and(|fields| fields.len() >= FEWEST_FIELDS)
        }
        _ => false,
    }
}

/// Whether `signature` is ECDSA's two integers in DER, as OpenSSL and Java write them.
pub(super) fn is_der_signature(signature: &[u8]) -> bool {
    matches!(sequence(signature).as_deref(), Ok([(Tag::Integer, _), (Tag::Integer, _)]))
}

fn elements(bytes: &[u8]) -> Result<Vec<Element<'_>>, KeyError> {
    let mut reader = SliceReader::new(bytes).map_err(|_| KeyError::Unrecognised)?;
    let mut elements = Vec::new();
    while !reader.is_finished() {
        let element = AnyRef::decode(&mut reader).map_err(|_| KeyError::Unrecognised)?;
        elements.push((element.tag(), element.value()));
    }
    Ok(elements)
}

fn sequence(bytes: &[u8]) -> Result<Vec<Element<'_>>, KeyError> {
    match elements(bytes)?[..] {
        [(Tag::Sequence, content)] => elements(content),
        _ => Err(KeyError::Unrecognised),
    }
}

fn starts_with(elements: &[Element<'_>], identifier: &ObjectIdentifier) -> bool {
    elements.first() == Some(&(Tag::ObjectIdentifier, identifier.as_bytes()))
}

fn curve(parameters: &[Element<'_>]) -> Result<Curve, KeyError> {
    let known = CURVES.iter().find(|(identifier, _)| starts_with(parameters, identifier));
    known.map(|(_, curve)| *curve).ok_or(KeyError::UnknownType(None))
}

/// RFC 5280 §4.1.2.7. A bit string's first byte counts its unused bits.
fn subject_public_key(info: &[Element<'_>]) -> Result<Material, KeyError> {
    let [(Tag::Sequence, algorithm), (Tag::BitString, [0, key @ ..])] = info else {
        return Err(KeyError::Unrecognised);
    };
    let algorithm = elements(algorithm)?;
    if starts_with(&algorithm, &RSA) {
        pkcs1(key)
    } else if starts_with(&algorithm, &EC) {
        Ok(Material::Ec { curve: curve(&algorithm[1..])?, sec1_point: key.to_vec() })
    } else if starts_with(&algorithm, &ED25519) {
        key.try_into().map(Material::Ed25519).map_err(|_| KeyError::Unrecognised)
    } else {
        Err(KeyError::UnknownType(None))
    }
}

/// RFC 8017 appendix A.1: a public key, or the start of a private one.
fn pkcs1(document: &[u8]) -> Result<Material, KeyError> {
    match sequence(document)?[..] {
        [(_, modulus), (_, exponent)] | [_, (_, modulus), (_, exponent), _, _, _, _, _, _, ..] => {
            Ok(Material::rsa(modulus, exponent))
        }
        _ => Err(KeyError::UnknownType(None)),
    }
}

fn private_key(algorithm: &[u8], inner: &[u8]) -> Result<Material, KeyError> {
    let algorithm = elements(algorithm)?;
    if starts_with(&algorithm, &RSA) {
        pkcs1(inner)
    } else if starts_with(&algorithm, &EC) {
        let [_, (Tag::OctetString, scalar), ..] = sequence(inner)?[..] else {
            return Err(KeyError::Unrecognised);
        };
        ec_public_half(curve(&algorithm[1..])?, scalar)
    } else if starts_with(&algorithm, &ED25519) {
        let seed = elements(inner)?.first().and_then(|(_, seed)| (*seed).try_into().ok());
        let key = ed25519_dalek::SigningKey::from_bytes(seed.ok_or(KeyError::Unrecognised)?);
        Ok(Material::Ed25519(key.verifying_key().to_bytes()))
    } else {
        Err(KeyError::UnknownType(None))
    }
}

/// Derived, since the public point is optional in a private key and Java leaves it out.
fn ec_public_half(curve: Curve, scalar: &[u8]) -> Result<Material, KeyError> {
    let point = match curve {
        Curve::P256 => {
            p256::SecretKey::from_slice(scalar).map(|key| key.public_key().to_sec1_bytes())
        }
        Curve::P384 => {
            p384::SecretKey::from_slice(scalar).map(|key| key.public_key().to_sec1_bytes())
        }
        Curve::P521 => {
            p521::SecretKey::from_slice(scalar).map(|key| key.public_key().to_sec1_bytes())
        }
    };
    Ok(Material::Ec { curve, sec1_point: point.map_err(|_| KeyError::Unrecognised)?.into() })
}
