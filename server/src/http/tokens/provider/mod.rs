//! Verifies users' tokens from an identity provider, by the keys that it publishes.

mod key_cache;
mod key_set;

use std::{path::Path, slice, sync::Arc};

use daybit_app::pages::Cause;
use daybit_shared::wire::UserId;
use jsonwebtoken::errors::{Error, ErrorKind};
use jsonwebtoken::{Algorithm, Header, Validation};
use serde::Deserialize;
use serde_json::{Map, Value};

use self::key_cache::{KeyCache, ProviderDown};
use self::key_set::ALGORITHMS;
use super::{CLOCK_SKEW_SECONDS, SignIn, refuse_guest_id};
use crate::config::IdentityProvider;
use crate::http::{Problem, Result};
use crate::support::jobs::Supervisor;

pub(super) struct Provider {
    config: IdentityProvider,
    cache: Arc<KeyCache>,
}

type Claims = Map<String, Value>;

/// Returns the token's header if its algorithm is one that only a provider would use.
pub(super) fn header_of(token: &str) -> Option<Header> {
    let header = jsonwebtoken::decode_header(token).ok()?;
    (header.alg != Algorithm::HS256).then_some(header)
}

impl Provider {
    pub(super) fn new(config: &IdentityProvider, data_dir: &Path) -> anyhow::Result<Self> {
        Ok(Self {
            config: config.clone(),
            cache: Arc::new(KeyCache::new(config, data_dir)?),
        })
    }

    pub(super) fn start_job(&self, jobs: &mut Supervisor) {
        jobs.start(self.cache.clone());
    }

    pub(super) async fn verify(&self, token: &str, header: &Header) -> Result<SignIn> {
        if !ALGORITHMS.contains(&header.alg) {
            let algorithm = header.alg;
            return Err(refusal(format!(
                "the token is signed with {algorithm:?}; have the provider use one of {ALGORITHMS:?}"
            )));
        }
        if let Some(claims) = self.decode(token, header)? {
            return self.sign_in(&claims);
        }
        let fetched = self.cache.clone().fetch_new_keys().await;
        match (self.decode(token, header)?, fetched) {
            (Some(claims), _) => self.sign_in(&claims),
            (None, Ok(())) => Err(refusal(
                "the token was not signed with a key of the identity provider",
            )),
            (None, Err(ProviderDown)) => Err(Problem::unavailable(
                "the token's key is not known, and the identity provider's keys cannot be fetched",
            )),
        }
    }

    /// Returns the token's claims, or `None` if no known key has signed it.
    fn decode(&self, token: &str, header: &Header) -> Result<Option<Claims>> {
        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "iss"]);
        validation.set_issuer(&[&self.config.issuer]);
        // The audience may be in another claim than `aud`.
        validation.validate_aud = false;
        validation.leeway = CLOCK_SKEW_SECONDS;
        // `SignIn` checks `exp`, with no leeway.
        validation.validate_exp = false;
        validation.validate_nbf = true;

        for key in self.cache.keys().candidates(header) {
            match jsonwebtoken::decode(token, key, &validation) {
                Ok(decoded) => return Ok(Some(decoded.claims)),
                Err(error) if *error.kind() == ErrorKind::InvalidSignature => {}
                Err(error) => return Err(explain(&error)),
            }
        }
        Ok(None)
    }

    fn sign_in(&self, claims: &Claims) -> Result<SignIn> {
        self.require_audience(claims)?;
        let name = &self.config.claim;
        let user = UserId::deserialize(claim(claims, name)?)
            .map_err(|error| refusal(format!("the token's `{name}`: {error}")))?;
        refuse_guest_id(&user)?;
        if let Some(proof) = self.config.verified_claim()
            && !claims.get(proof).is_some_and(is_true)
        {
            return Err(refusal(format!(
                "the token's `{name}` is not verified: `{proof}` must be true"
            )));
        }
        let expiry = claim(claims, "exp")?.as_f64();
        let expiry = expiry.ok_or_else(|| refusal("the token's `exp` is not a number"))?;
        let issued_at = claims.get("iat").and_then(Value::as_f64);
        Ok(SignIn {
            // A provider's tokens often last only minutes, and the browser cannot renew them.
            session_seconds: self.config.session_seconds,
            ..SignIn::of_claims(user, issued_at, expiry)?
        })
    }

    fn require_audience(&self, claims: &Claims) -> Result<()> {
        let name = &self.config.audience_claim;
        let audiences = match claim(claims, name)? {
            Value::Array(list) => list.as_slice(),
            one => slice::from_ref(one),
        };
        if !audiences.iter().any(|named| *named == self.config.audience) {
            return Err(refusal(format!(
                "the token's `{name}` does not name identity_provider.audience"
            )));
        }
        Ok(())
    }
}

fn claim<'c>(claims: &'c Claims, name: &str) -> Result<&'c Value> {
    let claim = claims.get(name);
    claim.ok_or_else(|| refusal(format!("the token has no `{name}`")))
}

/// Some providers write the boolean as a string.
fn is_true(claim: &Value) -> bool {
    *claim == true || *claim == "true"
}

fn explain(error: &Error) -> Problem {
    match error.kind() {
        ErrorKind::InvalidIssuer => refusal("the token's `iss` is not identity_provider.issuer"),
        ErrorKind::MissingRequiredClaim(name) => refusal(format!("the token has no `{name}`")),
        ErrorKind::ImmatureSignature => refusal("the token is not valid yet"),
        _ => refusal(format!("the token cannot be read: {error}")),
    }
}

fn refusal(detail: impl ToString) -> Problem {
    Problem::unauthorized(detail).because(Cause::SignInUnknown)
}
