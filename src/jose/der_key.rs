//! Finding the public key in DER: a certificate, SPKI, PKCS#1, PKCS#8 or SEC1.
//!
//! Each structure is tried in turn, so a key reads the same without its PEM label.

use super::algorithm::Curve;
use super::der_outline;
use super::key::{Imported, KeyError, Material};
use der::Decode;
use der::asn1::{ObjectIdentifier, OctetStringRef};
use der::referenced::OwnedToRef;
use pkcs1::{RsaPrivateKeyRef, RsaPublicKeyRef};
use pkcs8::PrivateKeyInfoRef;
use sec1::EcPrivateKey;
use spki::SubjectPublicKeyInfoRef;
use x509_cert::certificate::{CertificateInner, Raw};

/// Without RFC 5280's limit on the serial number, since only the key is wanted.
type Certificate = CertificateInner<Raw>;

const RSA: ObjectIdentifier = pkcs1::ALGORITHM_OID;
const EC: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const CURVES: [(ObjectIdentifier, Curve); 3] = [
    (ObjectIdentifier::new_unwrap("1.2.840.10045.3.1.7"), Curve::P256),
    (ObjectIdentifier::new_unwrap("1.3.132.0.34"), Curve::P384),
    (ObjectIdentifier::new_unwrap("1.3.132.0.35"), Curve::P521),
];

pub(super) fn read(document: &[u8]) -> Result<Imported, KeyError> {
    let public = |material| Imported::new(material, false);
    let private = |material| Imported::new(material, true);
    if let Ok(certificate) = Certificate::from_der(document) {
        let info = certificate.tbs_certificate().subject_public_key_info();
        public_key(&info.owned_to_ref()).map(public)
    } else if let Ok(info) = SubjectPublicKeyInfoRef::from_der(document) {
        public_key(&info).map(public)
    } else if let Ok(info) = PrivateKeyInfoRef::from_der(document) {
        public_half(&info).map(private)
    } else if let Ok(key) = EcPrivateKey::from_der(document) {
        let named = key.parameters.and_then(|parameters| parameters.named_curve());
        ec_public_half(curve(named)?, key.private_key).map(private)
    } else if der_outline::is_encrypted_key(document) {
        Err(KeyError::Encrypted)
    } else {
        rsa_public_key(document).map(public).or_else(|_| rsa_public_half(document).map(private))
    }
}

pub(super) fn is_certificate(document: &[u8]) -> bool {
    Certificate::from_der(document).is_ok()
}

fn decoded<'a, T: Decode<'a>>(document: &'a [u8]) -> Result<T, KeyError> {
    T::from_der(document).map_err(|_| KeyError::Unrecognised)
}

fn curve(named: Option<ObjectIdentifier>) -> Result<Curve, KeyError> {
    let known = CURVES.iter().find(|(identifier, _)| Some(*identifier) == named);
    known.map(|(_, curve)| *curve).ok_or(KeyError::UnknownType(None))
}

fn public_key(info: &SubjectPublicKeyInfoRef<'_>) -> Result<Material, KeyError> {
    let key = info.subject_public_key.as_bytes().ok_or(KeyError::Unrecognised)?;
    match info.algorithm.oid {
        RSA => rsa_public_key(key),
        EC => {
            let curve = curve(info.algorithm.parameters_oid().ok())?;
            Ok(Material::Ec { curve, sec1_point: key.to_vec() })
        }
        ED25519 => key.try_into().map(Material::Ed25519).map_err(|_| KeyError::Unrecognised),
        _ => Err(KeyError::UnknownType(None)),
    }
}

fn public_half(info: &PrivateKeyInfoRef<'_>) -> Result<Material, KeyError> {
    let key = info.private_key.as_bytes();
    match info.algorithm.oid {
        RSA => rsa_public_half(key),
        EC => {
            let curve = curve(info.algorithm.parameters_oid().ok())?;
            ec_public_half(curve, decoded::<EcPrivateKey<'_>>(key)?.private_key)
        }
        // RFC 8410 §7.
        ED25519 => {
            let seed = decoded::<&OctetStringRef>(key)?.as_bytes().try_into();
            let seed = seed.map_err(|_| KeyError::Unrecognised)?;
            let key = ed25519_dalek::SigningKey::from_bytes(seed);
            Ok(Material::Ed25519(key.verifying_key().to_bytes()))
        }
        _ => Err(KeyError::UnknownType(None)),
    }
}

fn rsa_public_key(document: &[u8]) -> Result<Material, KeyError> {
    let key: RsaPublicKeyRef<'_> = decoded(document)?;
    Ok(Material::rsa(key.modulus.as_bytes(), key.public_exponent.as_bytes()))
}

fn rsa_public_half(document: &[u8]) -> Result<Material, KeyError> {
    let key: RsaPrivateKeyRef<'_> = decoded(document)?;
    Ok(Material::rsa(key.modulus.as_bytes(), key.public_exponent.as_bytes()))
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
