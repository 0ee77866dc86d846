use leptos::prelude::*;
use llm::{Cause, Failure};

use crate::{Notice, Text, t};

/// What happened, and what to do.
pub fn explain(cause: Cause) -> (Text, Text) {
    match cause {
        Cause::BadAddress => (
            t("The endpoint is not an address", "端点不是有效的地址"),
            t("It should look like https://api.example.com/v1.", "它应该形如 https://api.example.com/v1。"),
        ),
        Cause::Unreachable => (
            t("The model could not be reached", "连不上模型"),
            t(
                "Check your connection and the endpoint. The server must also accept calls from a browser (CORS); for Ollama, set OLLAMA_ORIGINS.",
                "请检查网络和端点地址。服务端还需要允许浏览器跨域访问（CORS）；Ollama 请设置 OLLAMA_ORIGINS。",
            ),
        ),
        Cause::KeyRefused => (
            t("The key was refused", "密钥被拒绝"),
            t(
                "Check the key in settings, and that it may use this model.",
                "请在设置里检查密钥，并确认它有权使用这个模型。",
            ),
        ),
        Cause::BrowserRefused => (
            t("This account refuses calls from a browser", "这个账号不接受浏览器直连"),
            t(
                "The key itself is good. Ask the organisation’s admin to allow browser access, or use your own server’s gateway.",
                "密钥本身没有问题。请让组织管理员允许浏览器访问，或改用你自己服务器的网关。",
            ),
        ),
        Cause::NoCredit => (
            t("The account is out of credit", "账户余额不足"),
            t("Top it up with the provider, or choose another model.", "请到服务商处充值，或换一个模型。"),
        ),
        Cause::NotFound => (
            t("The model or the address was not found", "找不到这个模型或地址"),
            t(
                "Check the model’s name, and whether the endpoint should end in /v1.",
                "请检查模型名称，以及端点是否应以 /v1 结尾。",
            ),
        ),
        Cause::RateLimited => (
            t("The provider asks for a pause", "请求太频繁了"),
            t(
                "Try again. If it named a time, the request will wait until then.",
                "请重试。如果服务商给了等待时间，请求会等到那时再发。",
            ),
        ),
        Cause::ContextTooLong => (
            t("The conversation is too long for this model", "对话超出了这个模型的长度"),
            t(
                "Send only the recent part, or open a new window. Nothing is deleted either way.",
                "可以只发送最近的部分，或开一个新窗口。两种做法都不会删除任何内容。",
            ),
        ),
        Cause::PicturesRefused => (
            t("This model refused the pictures", "这个模型不接受图片"),
            t("Send without them, or choose a model that can see.", "可以不带图片发送，或换一个能看图的模型。"),
        ),
        Cause::BadRequest => (
            t("The provider refused the request", "服务商拒绝了这个请求"),
            t(
                "Its reason is below. If it names a parameter, clear that in the model’s settings.",
                "原因见下。如果提到了某个参数，请在模型设置里把它清空。",
            ),
        ),
        Cause::ProviderTrouble => (
            t("The provider had a fault", "服务商出了故障"),
            t("Try again in a moment, or choose another model.", "请稍后重试，或换一个模型。"),
        ),
        Cause::NotAnApi => (
            t("That address did not answer as a model", "这个地址的回应不是模型接口"),
            t(
                "It may be the provider’s web page. Check the endpoint, which usually ends in /v1, and its format.",
                "它可能只是服务商的网页。请检查端点（通常以 /v1 结尾）和接口格式。",
            ),
        ),
        Cause::CutOff => (
            t("The reply was cut off", "回复中断了"),
            t("The connection ended early. What arrived is kept.", "连接提前断开。已经收到的部分都保留着。"),
        ),
        Cause::Empty => (
            t("The model said nothing", "模型什么也没说"),
            t("Try again, or choose another model.", "请重试，或换一个模型。"),
        ),
        Cause::OutOfRoom => (
            t("The reply ran out of room", "回复达到了长度上限"),
            t(
                "Ask it to go on, or raise the longest reply in the model’s settings.",
                "可以请它接着说，或在模型设置里调高回复长度上限。",
            ),
        ),
        Cause::Refused => (
            t("The provider declined to answer", "服务商拒绝回答"),
            t("Put it another way, or choose another model.", "可以换个说法，或换一个模型。"),
        ),
        Cause::ServerAway => (
            t("Your server could not be reached", "连不上你的服务器"),
            t("Check your connection, and that kimi-room is running.", "请检查网络，并确认 kimi-room 正在运行。"),
        ),
        Cause::SignedOut => (
            t("You are signed out", "你还没有登录"),
            t("Sign in to your server, then try again.", "请先登录你的服务器，然后重试。"),
        ),
        Cause::BridgeTrouble => (
            t("The server could not do it", "服务器没能完成"),
            t("Its page in backstage says what is wrong.", "后台的“服务器”页会说明哪里出了问题。"),
        ),
        Cause::NotLoggedIn => (
            t("The program on the server is not logged in", "服务器上的程序没有登录"),
            t(
                "Run it in a terminal there, as the server’s user, and log in again.",
                "请在服务器的终端里，以同一个用户运行它并重新登录。",
            ),
        ),
    }
}

pub fn explain_in_a_line(failure: &Failure) -> String {
    let title = explain(failure.cause).0.get();
    if failure.detail.is_empty() { title.into() } else { format!("{title}: {}", failure.detail) }
}

#[component]
pub fn FailureNotice(failure: Failure, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let (title, advice) = explain(failure.cause);
    view! { <Notice title advice detail=failure.detail>{children.map(|children| children())}</Notice> }
}
