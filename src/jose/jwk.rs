//! Reading one JSON Web Key (RFC 7517, RFC 7518 §6, RFC 8037).

use super::algorithm::{Algorithm, Curve, KeyKind};
use super::key::{Imported, Key, KeyError, Material};
use super::{base64url, der_key};
use crate::json::Json;
use crate::words::shortened;

/// How a SPIFFE bundle marks the keys that sign JWTs.
const SPIFFE_USE: &str = "jwt-svid";

impl Key {
    /// Reads one JWK from its own members. A certificate in `x5c` is not read.
    pub fn from_jwk(jwk: &Json) -> Result<Self, KeyError> {
        read(jwk).map(|imported| imported.key)
    }
}

pub(super) fn read(jwk: &Json) -> Result<Imported, KeyError> {
    restricted(jwk, material(jwk).map(|material| Imported::new(material, is_private(jwk))))
}

/// Also reads a JWK whose key is only in its certificate.
pub(super) fn read_with_certificate(jwk: &Json) -> Result<Imported, KeyError> {
    let has_own_material = ["n", "x", "k"].iter().any(|name| jwk.get(name).is_some());
    match jwk.get("x5c") {
        Some(chain) if !has_own_material => restricted(jwk, certificate(chain)),
        _ => read(jwk),
    }
}

fn is_private(jwk: &Json) -> bool {
    jwk.get("d").is_some() && jwk.text("kty") != Some("oct")
}

/// `key`, held to the purpose, algorithm and id that `jwk` gives it.
fn restricted(jwk: &Json, key: Result<Imported, KeyError>) -> Result<Imported, KeyError> {
    check_purpose(jwk, is_private(jwk))?;
    let mut imported = key?;
    imported.key.only = jwk.text("alg").and_then(Algorithm::named);
    imported.key.id = match jwk.get("kid") {
        Some(kid) => Some(kid.as_str().ok_or(KeyError::Member("kid"))?.to_owned()),
        None => None,
    };
    Ok(imported)
}

/// RFC 7517 §4.2 to §4.4.
fn check_purpose(jwk: &Json, private: bool) -> Result<(), KeyError> {
    // A private key that may sign has a public half that may verify.
    let verifies =
        |op: &Json| op.as_str() == Some("verify") || private && op.as_str() == Some("sign");
    for name in ["use", "key_ops", "alg"] {
        let Some(value) = jwk.get(name) else { continue };
        let suitable = match name {
            "use" => matches!(value.as_str(), Some("sig" | SPIFFE_USE)),
            "key_ops" => value.items().iter().any(verifies),
            _ => value.as_str().and_then(Algorithm::named).is_some(),
        };
        if !suitable {
            return Err(KeyError::OtherPurpose(name, shortened(&value.to_string())));
        }
    }
    Ok(())
}

/// The key of a chain's first certificate. The chain itself is not validated.
fn certificate(chain: &Json) -> Result<Imported, KeyError> {
    let first = chain.items().first().and_then(Json::as_str);
    der_key::read(&first.and_then(base64url::decode_either).ok_or(KeyError::Member("x5c"))?)
}

fn material(jwk: &Json) -> Result<Material, KeyError> {
    let text = |name| jwk.text(name).ok_or(KeyError::Member(name));
    let bytes = |name| base64url::decode_either(text(name)?).ok_or(KeyError::Member(name));
    let unknown = |name: &str| KeyError::UnknownType(Some(name.to_owned()));
    match text("kty")? {
        "RSA" => Ok(Material::rsa(&bytes("n")?, &bytes("e")?)),
        "EC" => {
            let name = text("crv")?;
            let curve = Curve::ALL.into_iter().find(|curve| KeyKind::Ec(*curve).name() == name);
            let curve = curve.ok_or_else(|| unknown(name))?;
            let mut sec1_point = vec![0x04];
            for name in ["x", "y"] {
                let coordinate = bytes(name)?;
                if coordinate.len() != curve.coordinate_bytes() {
                    return Err(KeyError::Member(name));
                }
                sec1_point.extend_from_slice(&coordinate);
            }
            Ok(Material::Ec { curve, sec1_point })
        }
        "OKP" => match text("crv")? {
            "Ed25519" => {
                bytes("x")?.try_into().map(Material::Ed25519).map_err(|_| KeyError::Member("x"))
            }
            other => Err(unknown(other)),
        },
        "oct" => Ok(Material::Secret(bytes("k")?)),
        other => Err(unknown(other)),
    }
}
