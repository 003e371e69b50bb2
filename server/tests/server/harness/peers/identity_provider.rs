//! An identity provider. It signs with ring directly, so it shares no mistake with the server's
//! token library.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::{Json, Router, routing::get};
use base64::{Engine, prelude::BASE64_STANDARD, prelude::BASE64_URL_SAFE_NO_PAD};
use ring::rand::SystemRandom;
use ring::signature::{
    ECDSA_P256_SHA256_FIXED_SIGNING, ECDSA_P384_SHA384_FIXED_SIGNING, EcdsaKeyPair,
    EcdsaSigningAlgorithm, Ed25519KeyPair, KeyPair, RSA_PKCS1_SHA256, RSA_PSS_SHA256, RsaEncoding,
    RsaKeyPair, RsaPublicKeyComponents,
};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::harness::free_port;

#[derive(Clone)]
pub(crate) struct Provider {
    port: u16,
    /// `None` while it is down.
    keys: Arc<Mutex<Option<Value>>>,
    fetches: Arc<AtomicUsize>,
}

impl Provider {
    pub(crate) async fn start(keys: &[Value]) -> Self {
        let provider = Self {
            port: free_port(),
            keys: Arc::default(),
            fetches: Arc::default(),
        };
        provider.publish(keys);

        let served = provider.clone();
        let answer = async move |headers: HeaderMap| {
            // As a firewall in front of a real provider would.
            if !headers.contains_key("user-agent") {
                return Err(StatusCode::FORBIDDEN);
            }
            let keys = served.keys.lock().unwrap().clone();
            served.fetches.fetch_add(1, Ordering::Relaxed);
            keys.map(Json).ok_or(StatusCode::BAD_GATEWAY)
        };
        let router = Router::new().route("/keys", get(answer));
        let listener = TcpListener::bind(("127.0.0.1", provider.port)).await;
        tokio::spawn(axum::serve(listener.unwrap(), router).into_future());
        provider
    }

    /// Its table in the configuration, to which more keys can be added.
    pub(crate) fn config(&self) -> String {
        let url = format!("http://127.0.0.1:{}/keys", self.port);
        format!("[identity_provider]\njwks_url = '{url}'\nissuer = 'id'\naudience = 'streaks'\n")
    }

    pub(crate) fn publish(&self, keys: &[Value]) {
        *self.keys.lock().unwrap() = Some(json!({ "keys": keys }));
    }

    pub(crate) fn go_down(&self) {
        *self.keys.lock().unwrap() = None;
    }

    pub(crate) fn fetches(&self) -> usize {
        self.fetches.load(Ordering::Relaxed)
    }
}

pub(crate) struct SigningKey {
    id: &'static str,
    algorithm: &'static str,
    pair: Pair,
}

enum Pair {
    Rsa(RsaKeyPair, &'static dyn RsaEncoding),
    Curve(EcdsaKeyPair),
    Edwards(Ed25519KeyPair),
}

fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

impl SigningKey {
    pub(crate) fn rs256(id: &'static str) -> Self {
        Self::rsa(id, "RS256", &RSA_PKCS1_SHA256)
    }

    pub(crate) fn ps256(id: &'static str) -> Self {
        Self::rsa(id, "PS256", &RSA_PSS_SHA256)
    }

    pub(crate) fn es256(id: &'static str) -> Self {
        Self::ecdsa(id, "ES256", &ECDSA_P256_SHA256_FIXED_SIGNING)
    }

    pub(crate) fn es384(id: &'static str) -> Self {
        Self::ecdsa(id, "ES384", &ECDSA_P384_SHA384_FIXED_SIGNING)
    }

    pub(crate) fn eddsa(id: &'static str) -> Self {
        let pkcs8 = Ed25519KeyPair::generate_pkcs8(&SystemRandom::new()).unwrap();
        Self {
            id,
            algorithm: "EdDSA",
            pair: Pair::Edwards(Ed25519KeyPair::from_pkcs8(pkcs8.as_ref()).unwrap()),
        }
    }

    fn rsa(id: &'static str, algorithm: &'static str, padding: &'static dyn RsaEncoding) -> Self {
        let mut openssl = Command::new("openssl");
        let made = openssl.args(["genpkey", "-algorithm", "RSA"]).output();
        let pem = String::from_utf8(made.expect("install openssl").stdout).unwrap();
        let body: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
        let pair = RsaKeyPair::from_pkcs8(&BASE64_STANDARD.decode(body).unwrap());
        Self {
            id,
            algorithm,
            pair: Pair::Rsa(pair.unwrap(), padding),
        }
    }

    fn ecdsa(
        id: &'static str,
        algorithm: &'static str,
        curve: &'static EcdsaSigningAlgorithm,
    ) -> Self {
        let random = SystemRandom::new();
        let pkcs8 = EcdsaKeyPair::generate_pkcs8(curve, &random).unwrap();
        let pair = EcdsaKeyPair::from_pkcs8(curve, pkcs8.as_ref(), &random);
        Self {
            id,
            algorithm,
            pair: Pair::Curve(pair.unwrap()),
        }
    }

    pub(crate) fn public(&self) -> Value {
        match &self.pair {
            Pair::Rsa(pair, _) => {
                let key = RsaPublicKeyComponents::<Vec<u8>>::from(pair.public());
                let with_sign_byte = [vec![0], key.n].concat();
                json!({ "kty": "RSA", "kid": self.id, "n": encode(with_sign_byte), "e": encode(key.e) })
            }
            Pair::Curve(pair) => {
                let point = &pair.public_key().as_ref()[1..];
                let (x, y) = point.split_at(point.len() / 2);
                let curve = format!("P-{}", x.len() * 8);
                json!({ "kty": "EC", "kid": self.id, "crv": curve, "x": encode(x), "y": encode(y) })
            }
            Pair::Edwards(pair) => {
                let x = encode(pair.public_key());
                json!({ "kty": "OKP", "kid": self.id, "alg": "EdDSA", "crv": "Ed25519", "x": x })
            }
        }
    }

    /// A valid token for user 42, with these claims changed. A null takes one away.
    pub(crate) fn token(&self, changes: Value) -> String {
        let in_an_hour = chrono::Utc::now().timestamp() + 3600;
        let mut claims = json!({ "sub": "42", "iss": "id", "aud": "streaks", "exp": in_an_hour });
        let fields = claims.as_object_mut().unwrap();
        fields.extend(changes.as_object().unwrap().clone());
        fields.retain(|_, value| !value.is_null());

        let header = json!({ "alg": self.algorithm, "kid": self.id });
        let message = [header, claims]
            .map(|part| encode(part.to_string()))
            .join(".");
        format!("{message}.{}", encode(self.sign(message.as_bytes())))
    }

    fn sign(&self, message: &[u8]) -> Vec<u8> {
        let random = SystemRandom::new();
        match &self.pair {
            Pair::Rsa(pair, padding) => {
                let mut signature = vec![0; pair.public().modulus_len()];
                pair.sign(*padding, &random, message, &mut signature)
                    .unwrap();
                signature
            }
            Pair::Curve(pair) => pair.sign(&random, message).unwrap().as_ref().into(),
            Pair::Edwards(pair) => pair.sign(message).as_ref().into(),
        }
    }
}
