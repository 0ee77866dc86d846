//! Web Push: a message encrypted for one browser (RFC 8291), sent to its push service under our own key (RFC 8292).

use std::time::Duration;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use model::remote::Subscription;
use p256::{
    PublicKey,
    ecdsa::{Signature, SigningKey, signature::Signer},
};
use reqwest::{StatusCode, Url};
use serde_json::json;
use web_push_native::Auth;

use crate::{
    http,
    links::{Network, guarded_client},
};

const KEPT_FOR: Duration = Duration::from_secs(12 * 3600);
const PATIENCE: Duration = Duration::from_secs(15);
const PAUSES_BEFORE_TRYING_AGAIN: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(10)];

#[derive(Debug, PartialEq)]
pub enum Undelivered {
    /// The browser has let go of it, so it is to be dropped.
    Gone,
    Failed(String),
}

/// The server's VAPID key.
pub struct Sender(SigningKey);

fn keys_of(subscription: &Subscription) -> Option<(PublicKey, Auth)> {
    let decoded = |text: &str| BASE64.decode(text.trim_end_matches('=')).ok();
    let auth: [u8; 16] = decoded(&subscription.auth)?.try_into().ok()?;
    Some((PublicKey::from_sec1_bytes(&decoded(&subscription.p256dh)?).ok()?, auth.into()))
}

pub fn is_whole(subscription: &Subscription) -> bool {
    keys_of(subscription).is_some() && Url::parse(&subscription.endpoint).is_ok()
}

impl Sender {
    /// From 32 random bytes, in URL-safe base64.
    pub fn of(secret: &str) -> Option<Self> {
        SigningKey::from_slice(&BASE64.decode(secret).ok()?).ok().map(Self)
    }

    /// What a browser subscribes with.
    pub fn public_key(&self) -> String {
        BASE64.encode(self.0.verifying_key().to_encoded_point(false))
    }

    fn authorization(&self, endpoint: &Url, site: &str) -> String {
        let expires = (std::time::UNIX_EPOCH.elapsed().unwrap_or_default() + KEPT_FOR).as_secs();
        // A contact is an https or mailto address, and Apple refuses a message that has none.
        let contact = if site.starts_with("https://") { site } else { "mailto:owner@example.com" };
        let claims = json!({"aud": endpoint.origin().ascii_serialization(), "exp": expires, "sub": contact});
        let signed =
            [json!({"typ": "JWT", "alg": "ES256"}), claims].map(|part| BASE64.encode(part.to_string())).join(".");
        let signature: Signature = self.0.sign(signed.as_bytes());
        format!("vapid t={signed}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public_key())
    }

    /// A browser names the endpoint, so it goes through the same guard as a link.
    pub async fn send(&self, network: &dyn Network, to: &Subscription, message: &str) -> Result<(), Undelivered> {
        let ((key, auth), url) = keys_of(to).zip(Url::parse(&to.endpoint).ok()).ok_or(Undelivered::Gone)?;
        let body = web_push_native::encrypt(message.into(), &key, &auth)
            .map_err(|error| Undelivered::Failed(error.to_string()))?;
        let mut pauses = PAUSES_BEFORE_TRYING_AGAIN.into_iter();
        loop {
            let request =
                guarded_client(network, &url).await.map_err(Undelivered::Failed)?.post(url.clone()).timeout(PATIENCE);
            let request = request
                .header("authorization", self.authorization(&url, &to.site))
                .header("content-encoding", "aes128gcm")
                .header("content-type", "application/octet-stream")
                .header("ttl", KEPT_FOR.as_secs());
            let (why, may_pass) = match request.body(body.clone()).send().await.map(|response| response.status()) {
                Ok(status) if status.is_success() => return Ok(()),
                Ok(StatusCode::NOT_FOUND | StatusCode::GONE) => return Err(Undelivered::Gone),
                Ok(status) => {
                    (format!("HTTP {status}"), status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS)
                }
                Err(error) => (http::unreachable(error).detail, true),
            };
            tokio::time::sleep(pauses.next().filter(|_| may_pass).ok_or(Undelivered::Failed(why))?).await;
        }
    }
}
