//! The keys in a JSON Web Key Set that can verify a user's token.

use anyhow::{Context, ensure};
use jsonwebtoken::jwk::{AlgorithmParameters, EllipticCurve, Jwk, KeyAlgorithm, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey, Header};
use serde::Deserialize;
use serde_json::Value;

/// This is limited, because a token that names no key is tried against all of them.
const MOST_KEYS: usize = 100;

pub(super) const ALGORITHMS: [Algorithm; 5] = [
    Algorithm::RS256,
    Algorithm::PS256,
    Algorithm::ES256,
    Algorithm::ES384,
    Algorithm::EdDSA,
];

#[derive(Default)]
pub(super) struct KeySet(Vec<PublicKey>);

struct PublicKey {
    id: Option<String>,
    algorithms: &'static [Algorithm],
    key: DecodingKey,
}

/// A key set as published. Each key is parsed separately, so that one of an unknown kind does not
/// spoil the others.
#[derive(Deserialize)]
struct Published {
    keys: Vec<Value>,
}

impl KeySet {
    /// A set with no key is valid, and withdraws them all.
    pub(super) fn parse(json: &[u8]) -> anyhow::Result<Self> {
        let published: Published = serde_json::from_slice(json)
            .context("it is no key set; use the `jwks_uri` of the provider's discovery document")?;
        let keys: Vec<_> = published.keys.iter().filter_map(PublicKey::of).collect();
        ensure!(keys.len() <= MOST_KEYS, "it has over {MOST_KEYS} keys");
        Ok(Self(keys))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the keys that may have signed a token with this header.
    pub(super) fn candidates(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        let may_have_signed = |key: &&PublicKey| {
            let is_another = header.kid.is_some() && key.id.is_some() && key.id != header.kid;
            key.algorithms.contains(&header.alg) && !is_another
        };
        self.0.iter().filter(may_have_signed).map(|key| &key.key)
    }
}

impl PublicKey {
    fn of(json: &Value) -> Option<Self> {
        let jwk = Jwk::deserialize(json).ok()?;
        let purpose = jwk.common.public_key_use.as_ref();
        if purpose.is_some_and(|purpose| *purpose != PublicKeyUse::Signature) {
            return None;
        }
        Some(Self {
            key: DecodingKey::from_jwk(&jwk).ok()?,
            algorithms: algorithms_of(&jwk)?,
            id: jwk.common.key_id,
        })
    }
}

/// The algorithms that the key may be used with. `None` if daybit supports none of them.
fn algorithms_of(jwk: &Jwk) -> Option<&'static [Algorithm]> {
    let curve = match &jwk.algorithm {
        AlgorithmParameters::RSA(_) => None,
        AlgorithmParameters::EllipticCurve(point) => Some(&point.curve),
        AlgorithmParameters::OctetKeyPair(point) => Some(&point.curve),
        _ => return None,
    };
    Some(match (curve, jwk.common.key_algorithm) {
        (None, None) => &[Algorithm::RS256, Algorithm::PS256],
        (None, Some(KeyAlgorithm::RS256)) => &[Algorithm::RS256],
        (None, Some(KeyAlgorithm::PS256)) => &[Algorithm::PS256],
        (Some(EllipticCurve::P256), None | Some(KeyAlgorithm::ES256)) => &[Algorithm::ES256],
        (Some(EllipticCurve::P384), None | Some(KeyAlgorithm::ES384)) => &[Algorithm::ES384],
        (Some(EllipticCurve::Ed25519), None | Some(KeyAlgorithm::EdDSA)) => &[Algorithm::EdDSA],
        _ => return None,
    })
}
