//! A profile as text in fields, and the way back.

use leptos::prelude::*;
use llm::{Address, Format, Sampling};
use model::{
    numbers::{NotANumber, parse_count, parse_decimal},
    profile::{Prices, Profile},
    remote::Route,
};
use ui::{Text, t};

type Typed = RwSignal<String>;

#[derive(Clone, Copy)]
pub struct Number {
    pub label: Text,
    pub typed: Typed,
}

impl Number {
    fn new(label: Text, value: Option<impl ToString>) -> Self {
        Self { label, typed: RwSignal::new(value.map(|value| value.to_string()).unwrap_or_default()) }
    }

    fn read<T>(self, parse: fn(&str) -> Result<Option<T>, NotANumber>) -> Result<Option<T>, String> {
        let typed = self.typed.get_untracked();
        let problem = t(
            "{}: “{}” is not a number that can be read for certain. Write it like 0.7 or 32000, or leave it blank.",
            "{}：无法确定“{}”是什么数。请写成 0.7 或 32000 这样，或者留空。",
        );
        parse(&typed).map_err(|NotANumber| problem.with(&[&self.label.get(), &typed]))
    }
}

#[derive(Clone, Copy)]
pub struct Form {
    /// The server holds the endpoint and the key of such a one.
    pub route: Option<Route>,
    pub name: Typed,
    pub format: RwSignal<Format>,
    pub endpoint: Typed,
    pub key: Typed,
    pub models: Typed,
    pub thinking: RwSignal<bool>,
    /// Temperature, top-p, the longest reply and the budget.
    pub limits: [Number; 4],
    /// Input, output, cache read and cache written.
    pub prices: [Number; 4],
}

impl Form {
    pub fn new(profile: &Profile) -> Self {
        let Profile { sampling, prices, .. } = profile;
        // By way of JSON, whose printer of decimals the page already has.
        let decimal =
            |label, value: Option<f64>| Number::new(label, value.and_then(|value| serde_json::to_string(&value).ok()));
        Self {
            route: profile.route,
            name: RwSignal::new(profile.name.clone()),
            format: RwSignal::new(profile.format),
            endpoint: RwSignal::new(profile.endpoint.clone()),
            key: RwSignal::default(),
            models: RwSignal::new(profile.models.join("\n")),
            thinking: RwSignal::new(sampling.thinking),
            limits: [
                decimal(t("Temperature", "温度"), sampling.temperature),
                decimal(t("Top-p", "Top-p"), sampling.top_p),
                Number::new(t("Longest reply, in tokens", "回复上限（token）"), sampling.max_tokens),
                Number::new(t("Context budget, in tokens", "上下文预算（token）"), profile.budget),
            ],
            prices: [
                decimal(t("Input price", "输入单价"), prices.input),
                decimal(t("Output price", "输出单价"), prices.output),
                decimal(t("Cache read price", "缓存读取单价"), prices.cache_read),
                decimal(t("Cache write price", "缓存写入单价"), prices.cache_written),
            ],
        }
    }

    pub fn origin(self) -> Option<String> {
        Address::parse(&self.endpoint.get(), self.format.get()).map(|address| address.origin)
    }

    pub fn model_list(self) -> Vec<String> {
        let mut models = Vec::new();
        for model in self.models.get().lines().map(|line| line.trim().to_owned()) {
            models.extend((!model.is_empty() && !models.contains(&model)).then_some(model));
        }
        models
    }

    /// The profile, which may have no model yet, or what is wrong with it.
    pub fn read(self) -> Result<Profile, String> {
        if self.route.is_none() && untrack(|| self.origin()).is_none() {
            return Err(t(
                "The endpoint should be an address such as https://api.example.com/v1.",
                "端点应该是形如 https://api.example.com/v1 的地址。",
            )
            .into());
        }
        let [temperature, top_p, max_tokens, budget] = self.limits;
        let [input, output, cache_read, cache_written] = self.prices.map(|price| price.read(parse_decimal));
        let prices = Prices { input: input?, output: output?, cache_read: cache_read?, cache_written: cache_written? };
        if prices != Prices::default() && prices.input.zip(prices.output).is_none() {
            return Err(t(
                "To count spending, give both the input and the output price.",
                "要统计花费，输入和输出单价都需要填写。",
            )
            .into());
        }
        Ok(Profile {
            name: self.name.get_untracked().trim().into(),
            format: self.format.get_untracked(),
            endpoint: self.endpoint.get_untracked().trim().into(),
            models: untrack(|| self.model_list()),
            sampling: Sampling {
                temperature: temperature.read(parse_decimal)?,
                top_p: top_p.read(parse_decimal)?,
                max_tokens: max_tokens.read(parse_count)?,
                thinking: self.thinking.get_untracked(),
            },
            budget: budget.read(parse_count)?,
            prices,
            ..Profile::default()
        })
    }

    pub fn read_complete(self) -> Result<Profile, String> {
        let no_model = t("Name at least one model, or fetch the list.", "请至少填一个模型，或者获取列表。");
        Some(self.read()?).filter(|profile| !profile.models.is_empty()).ok_or_else(|| no_model.into())
    }
}
