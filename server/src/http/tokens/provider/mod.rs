//! Verifies users' tokens from an identity provider, which signs them with RS256 or ES256.

mod key_cache;
mod key_set;

use std::{path::Path, sync::Arc};

use daybit_app::pages::Cause;
use daybit_shared::wire::UserId;
use jsonwebtoken::errors::{Error, ErrorKind};
use jsonwebtoken::{Algorithm, Header, Validation};
use serde::Deserialize;
use serde_json::{Map, Value};

use self::key_cache::{KeyCache, ProviderDown};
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
        if !matches!(header.alg, Algorithm::RS256 | Algorithm::ES256) {
            let algorithm = header.alg;
            return Err(refusal(format!(
                "the token is signed with {algorithm:?}; have the provider use RS256 or ES256"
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
        validation.set_required_spec_claims(&["exp", "iss", "aud"]);
        validation.set_issuer(&[&self.config.issuer]);
        validation.set_audience(&[&self.config.audience]);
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
        let name = &self.config.claim;
        let claim = claims.get(name);
        let claim = claim.ok_or_else(|| refusal(format!("the token has no `{name}`")))?;
        let user = UserId::deserialize(claim)
            .map_err(|error| refusal(format!("the token's `{name}`: {error}")))?;
        refuse_guest_id(&user)?;
        // Anyone can sign up with someone else's address, so an unverified one is refused.
        if name == "email" && claims.get("email_verified").is_some_and(is_false) {
            return Err(refusal("the token's `email` is not verified"));
        }
        let expiry = claims.get("exp").and_then(Value::as_f64);
        let expiry = expiry.ok_or_else(|| refusal("the token has no `exp`"))?;
        SignIn::until(user, expiry)
    }
}

/// Some providers write the boolean as a string.
fn is_false(claim: &Value) -> bool {
    *claim == false || *claim == "false"
}

fn explain(error: &Error) -> Problem {
    match error.kind() {
        ErrorKind::InvalidIssuer => refusal("the token's `iss` is not identity_provider.issuer"),
        ErrorKind::InvalidAudience => {
            refusal("the token's `aud` does not name identity_provider.audience")
        }
        ErrorKind::MissingRequiredClaim(name) => refusal(format!("the token has no `{name}`")),
        ErrorKind::ImmatureSignature => refusal("the token is not valid yet"),
        _ => refusal(format!("the token cannot be read: {error}")),
    }
}

fn refusal(detail: impl ToString) -> Problem {
    Problem::unauthorized(detail).because(Cause::SignInUnknown)
}
