//! The API key, users' tokens and console sessions.
//!
//! The first of each list of keys or secrets signs, and all of them verify.

mod crypto;

use daybit_app::pages::Cause;
use daybit_shared::wire::UserId;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation, errors::ErrorKind};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::{Problem, Result};
use crate::clock::RealTime;

/// Browsers keep a cookie no longer.
pub(super) const LONGEST_SECONDS: u32 = 400 * 86_400;

/// How far the clock of the app that signs a token may be ahead.
const CLOCK_SKEW_SECONDS: u64 = 60;

/// As seconds this lies beyond the year 30,000, and as milliseconds in 2001.
const LEAST_MILLISECONDS: f64 = 1e12;

pub(crate) struct Tokens {
    api_keys: Vec<String>,
    pub(super) users: Signer,
    pub(super) console: Signer,
}

pub(super) struct Signer {
    signing: EncodingKey,
    verifying: Vec<DecodingKey>,
    validation: Validation,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Claims<Seconds = f64> {
    pub(super) sub: UserId,
    /// Some libraries write a fraction.
    exp: Seconds,
}

impl Claims {
    /// Many languages count milliseconds or less, and apps forget to divide.
    fn has_expired(&self) -> bool {
        let mut seconds = self.exp;
        while seconds >= LEAST_MILLISECONDS {
            seconds /= 1000.0;
        }
        seconds < RealTime::now().timestamp().seconds() as f64
    }
}

impl Tokens {
    pub(crate) fn new(api_keys: Vec<String>, secrets: &[String]) -> anyhow::Result<Self> {
        // Derived from the API key, so that rotating it ends sessions, and no user's token can
        // pass for one.
        let console: Vec<_> = api_keys
            .iter()
            .map(|key| format!("console:{key}"))
            .collect();
        Ok(Self {
            api_keys,
            users: Signer::new(secrets)?,
            console: Signer::new(&console)?,
        })
    }

    pub(super) fn is_api_key(&self, text: &str) -> bool {
        self.api_keys
            .iter()
            .any(|key| key.as_bytes().ct_eq(text.as_bytes()).into())
    }
}

impl Signer {
    fn new(secrets: &[String]) -> jsonwebtoken::errors::Result<Self> {
        crypto::install();

        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = CLOCK_SKEW_SECONDS;
        // `has_expired` checks `exp`, with no leeway.
        validation.validate_exp = false;
        validation.validate_aud = false;
        validation.validate_nbf = true;

        let mut verifying = Vec::new();
        for secret in secrets {
            verifying.push(DecodingKey::from_secret(secret.as_bytes())?);
        }
        Ok(Self {
            signing: EncodingKey::from_secret(secrets[0].as_bytes())?,
            verifying,
            validation,
        })
    }

    /// The token, and the Unix time at which it expires.
    pub(super) fn mint(&self, user: &UserId, seconds: u32) -> (String, i64) {
        let claims = Claims {
            sub: user.clone(),
            exp: RealTime::now().timestamp().seconds() + i64::from(seconds),
        };
        let token = jsonwebtoken::encode(&Header::default(), &claims, &self.signing);
        (token.expect("HS256 signs any claims"), claims.exp)
    }

    pub(super) fn verify(&self, token: &str) -> Result<Claims> {
        for key in &self.verifying {
            let error = match jsonwebtoken::decode::<Claims>(token, key, &self.validation) {
                Ok(decoded) if decoded.claims.has_expired() => {
                    let expired = Problem::unauthorized("the token has expired");
                    return Err(expired.because(Cause::SignInEnded));
                }
                Ok(decoded) => return Ok(decoded.claims),
                Err(error) => error,
            };
            let detail = match error.kind() {
                ErrorKind::InvalidSignature => continue,
                ErrorKind::ImmatureSignature => "the token is not valid yet",
                _ => {
                    "that is neither the API key nor an HS256 token with a user id as `sub`, \
                     and `exp`"
                }
            };
            return Err(Problem::unauthorized(detail).because(Cause::SignInUnknown));
        }
        Err(
            Problem::unauthorized("the token was not signed with this server's secret")
                .because(Cause::SignInUnknown),
        )
    }
}
