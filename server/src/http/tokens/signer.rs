//! Signs and verifies tokens with daybit's own secrets. The first secret of a list signs, and all
//! of them verify.

use daybit_app::pages::Cause;
use daybit_shared::wire::UserId;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation, errors::ErrorKind};
use serde::{Deserialize, Serialize};

use super::{CLOCK_SKEW_SECONDS, SignIn, crypto};
use crate::http::{Problem, Result};
use crate::support::real_time::RealTime;

pub(in crate::http) struct Signer {
    signing: EncodingKey,
    verifying: Vec<DecodingKey>,
    validation: Validation,
}

#[derive(Serialize, Deserialize)]
struct Claims<Seconds = f64> {
    sub: UserId,
    iat: Option<f64>,
    /// Some libraries write a fraction.
    exp: Seconds,
}

impl Signer {
    pub(super) fn new(secrets: &[String]) -> jsonwebtoken::errors::Result<Self> {
        crypto::install();

        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = CLOCK_SKEW_SECONDS;
        // `SignIn` checks `exp`, with no leeway.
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

    /// Returns a new token, and the Unix time at which it expires.
    pub(in crate::http) fn mint(&self, user: &UserId, seconds: u32) -> (String, i64) {
        let now = RealTime::now();
        let claims = Claims {
            sub: user.clone(),
            // With the fraction, a token works even if it is made in the same second as a cut-off.
            iat: Some(now.unix_millis() as f64 / 1e3),
            exp: now.timestamp().seconds() + i64::from(seconds),
        };
        let token = jsonwebtoken::encode(&Header::default(), &claims, &self.signing);
        (token.expect("HS256 signs any claims"), claims.exp)
    }

    pub(in crate::http) fn verify(&self, token: &str) -> Result<SignIn> {
        for key in &self.verifying {
            let error = match jsonwebtoken::decode::<Claims>(token, key, &self.validation) {
                Ok(decoded) => {
                    let Claims { sub, iat, exp } = decoded.claims;
                    return SignIn::of_claims(sub, iat, exp);
                }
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
