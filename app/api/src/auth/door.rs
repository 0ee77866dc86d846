//! From a knock to the lock, and from the lock to cookies.

use std::net::{IpAddr, SocketAddr};

use axum::{
    extract::ConnectInfo,
    http::{HeaderMap, HeaderValue, StatusCode, header, request::Parts},
};
use cookie::{Cookie, SameSite, time::Duration};
use leptos::prelude::expect_context;
use leptos_axum::ResponseOptions;
use model::{time::Millis, words::Sentence};
use owner::{Admission, DEVICE_LIFE, Refusal, SESSION_LIFE, SHORTEST_PASSWORD};
use tokio::sync::Semaphore;

use super::{Knock, SIGNED_IN_COOKIE, Standing};
use crate::{ApiError, Services, services};

const SESSION_COOKIE: &str = "kimi_session";
const DEVICE_COOKIE: &str = "kimi_device";

/// Checking a password takes 19 MB.
static ONE_AT_A_TIME: Semaphore = Semaphore::const_new(1);

fn cookie_value(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    lines
        .flat_map(Cookie::split_parse)
        .flatten()
        .find(|cookie| cookie.name() == name)
        .map(|cookie| cookie.value().into())
}

impl Services {
    pub fn admits(&self, headers: &HeaderMap) -> std::io::Result<bool> {
        cookie_value(headers, SESSION_COOKIE).map_or(Ok(false), |session| self.lock.admits(&session, backends::now()))
    }
}

/// A proxy on this machine or network says whom it speaks for. Anyone else's word is not taken.
fn caller(request: &Parts) -> IpAddr {
    let peer = request
        .extensions
        .get::<ConnectInfo<SocketAddr>>()
        .map_or(IpAddr::from([0; 4]), |peer| peer.ip().to_canonical());
    let line = request.headers.get_all("x-forwarded-for").iter().next_back().and_then(|line| line.to_str().ok());
    let forwarded = line.and_then(|line| line.rsplit(',').next()?.trim().parse().ok());
    forwarded.filter(|_| !bridges::links::is_public(peer)).unwrap_or(peer)
}

fn set_cookie(request: &HeaderMap, name: &str, value: &str, life: Millis) -> HeaderValue {
    let says_https = |name| request.get(name).is_some_and(|value| value.as_bytes().starts_with(b"https"));
    let cookie = Cookie::build((name, value))
        .path("/")
        .http_only(name != SIGNED_IN_COOKIE)
        // Safari hides a strict cookie from a page that was reached from another site.
        .same_site(if name == SIGNED_IN_COOKIE { SameSite::Lax } else { SameSite::Strict })
        .secure(says_https("origin") || says_https("x-forwarded-proto"))
        .max_age(Duration::milliseconds(life));
    HeaderValue::try_from(cookie.to_string()).expect("our cookies are ASCII")
}

/// Of the request that is being answered.
pub(crate) fn device() -> String {
    cookie_value(&expect_context::<Parts>().headers, DEVICE_COOKIE).unwrap_or_default()
}

/// What makes a browser forget that it was signed in.
pub fn farewell(request: &HeaderMap) -> [HeaderValue; 2] {
    [SESSION_COOKIE, SIGNED_IN_COOKIE].map(|name| set_cookie(request, name, "", 0))
}

fn explain(refusal: &Refusal) -> (StatusCode, Sentence) {
    let (status, english, chinese, value) = match refusal {
        Refusal::NoPasswordYet => {
            (StatusCode::FORBIDDEN, "No password has been chosen yet.", "还没有设置密码。", String::new())
        }
        Refusal::WrongPassword => (StatusCode::UNAUTHORIZED, "That is not the password.", "密码不对。", String::new()),
        Refusal::TooSoon { seconds } => (
            StatusCode::TOO_MANY_REQUESTS,
            "Too many tries. Wait {} seconds.",
            "尝试太多次了，请等 {} 秒。",
            seconds.to_string(),
        ),
        Refusal::SpentLink => (
            StatusCode::FORBIDDEN,
            "This link has been used, or is over a day old. `kimi-room link` prints another.",
            "这个链接已经用过，或者超过了一天。运行 `kimi-room link` 可以得到新的。",
            String::new(),
        ),
        Refusal::ShortPassword => (
            StatusCode::BAD_REQUEST,
            "Use at least {} characters.",
            "请至少用 {} 个字符。",
            SHORTEST_PASSWORD.to_string(),
        ),
        Refusal::Storage(why) => {
            (StatusCode::INTERNAL_SERVER_ERROR, "The server’s disk failed: {}", "服务器读写磁盘失败：{}", why.clone())
        }
    };
    (status, Sentence::new(english, chinese, &[&value]))
}

fn try_lock(services: &Services, knock: Knock, request: &Parts) -> Result<(Standing, Vec<HeaderValue>), Refusal> {
    let (lock, headers, now) = (&services.lock, &request.headers, backends::now());
    let known_as = cookie_value(headers, DEVICE_COOKIE).unwrap_or_default();
    let admission = match knock {
        Knock::Look if cookie_value(headers, SIGNED_IN_COOKIE).is_some() => None,
        // A browser that was erased while the server was away could drop only that cookie.
        Knock::Look => {
            lock.sign_out(&cookie_value(headers, SESSION_COOKIE).unwrap_or_default(), &known_as, false, now)?;
            None
        }
        Knock::SignIn { password } => Some(lock.sign_in(&password, caller(request), Some(&known_as), now)?),
        Knock::UseLink { link, password } => Some(lock.use_link(&link, &password, now)?),
        Knock::SignOut { everywhere } => {
            lock.sign_out(&cookie_value(headers, SESSION_COOKIE).unwrap_or_default(), &known_as, everywhere, now)?;
            None
        }
    };
    let is_signed_in = admission.is_some() || services.admits(headers)?;
    let mut cookies = match is_signed_in {
        true => vec![set_cookie(headers, SIGNED_IN_COOKIE, "1", SESSION_LIFE)],
        false => farewell(headers).into(),
    };
    if let Some(Admission { session, device }) = admission {
        lock.carry_over(&known_as, &device)?;
        cookies.push(set_cookie(headers, SESSION_COOKIE, &session, SESSION_LIFE));
        cookies.push(set_cookie(headers, DEVICE_COOKIE, &device, DEVICE_LIFE));
    }
    Ok((Standing { has_password: lock.has_password()?, is_fixed: lock.is_fixed, is_signed_in }, cookies))
}

pub(super) async fn answer(knock: Knock) -> Result<Standing, ApiError> {
    let (services, request, response) = (services(), expect_context::<Parts>(), expect_context::<ResponseOptions>());
    let turn = ONE_AT_A_TIME.acquire().await;
    let tried = tokio::task::spawn_blocking(move || (try_lock(&services, knock, &request), turn).0).await;
    match tried.map_err(|error| ApiError::Refused(error.to_string()))? {
        Ok((standing, cookies)) => {
            cookies.into_iter().for_each(|cookie| response.append_header(header::SET_COOKIE, cookie));
            Ok(standing)
        }
        Err(refusal) => {
            let (status, sentence) = explain(&refusal);
            response.set_status(status);
            Err(ApiError::Told(sentence))
        }
    }
}
