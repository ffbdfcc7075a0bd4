//! Writing a verification key as a JSON Web Key (RFC 7517, RFC 7518 §6, RFC 8037).

use super::algorithm::Curve;
use super::base64url;
use super::key::{Key, Material};
use crate::json::Json;

impl Key {
    /// The JWK, unless the key is not a point on its curve. That of a shared secret holds the secret.
    pub fn to_jwk(&self) -> Option<Json> {
        let encode = |bytes: &[u8]| Json::from(base64url::encode(bytes));
        let curve_name = ("crv", self.kind().name().into());
        let mut members = match &self.material {
            Material::Rsa { modulus, exponent } => {
                vec![("kty", "RSA".into()), ("n", encode(modulus)), ("e", encode(exponent))]
            }
            Material::Ec { curve, sec1_point } => {
                let both = coordinates(*curve, sec1_point)?;
                let (x, y) = both.split_at_checked(curve.coordinate_bytes())?;
                vec![("kty", "EC".into()), curve_name, ("x", encode(x)), ("y", encode(y))]
            }
            Material::Ed25519(key) => vec![("kty", "OKP".into()), curve_name, ("x", encode(key))],
            Material::Secret(secret) => vec![("kty", "oct".into()), ("k", encode(secret))],
        };
        members.extend(self.id.as_deref().map(|id| ("kid", id.into())));
        members.extend(self.only.map(|only| ("alg", only.name().into())));
        Some(Json::object(members))
    }
}

/// `x` and then `y`. A PEM may hold a compressed point, which has only `x`.
fn coordinates(curve: Curve, point: &[u8]) -> Option<Vec<u8>> {
    macro_rules! on {
        ($curve:ident) => {{
            let key = $curve::ecdsa::VerifyingKey::from_sec1_bytes(point).ok()?;
            key.to_sec1_point(false).as_bytes().get(1..).map(<[u8]>::to_vec)
        }};
    }
    match curve {
        Curve::P256 => on!(p256),
        Curve::P384 => on!(p384),
        Curve::P521 => on!(p521),
    }
}
