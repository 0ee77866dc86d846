use serde::{Deserialize, Serialize};

use crate::{Address, Cause, Failure, anthropic, openai};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    OpenAi,
    Anthropic,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    User,
    Assistant,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub role: Role,
    pub text: String,
    #[serde(with = "in_base64", skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Vec<u8>>,
}

mod in_base64 {
    use base64::{Engine, prelude::BASE64_STANDARD};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(files: &[Vec<u8>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(files.iter().map(|bytes| BASE64_STANDARD.encode(bytes)))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<Vec<u8>>, D::Error> {
        let files = Vec::<String>::deserialize(deserializer)?;
        files.iter().map(|text| BASE64_STANDARD.decode(text).map_err(D::Error::custom)).collect()
    }
}

/// Turns alternate, and begin and end with the user's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prompt {
    pub system: String,
    pub turns: Vec<Turn>,
    /// What changes every time, such as the clock. It goes last, so that everything before it can be cached.
    pub note: String,
}

/// Nothing here is sent unless the person set it: several current models refuse any temperature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sampling {
    pub temperature: Option<f64>,
    pub top_p: Option<f64>,
    pub max_tokens: Option<u32>,
    /// Anthropic's models think aloud only when asked.
    pub thinking: bool,
}

#[derive(Clone)]
pub struct Connection {
    pub format: Format,
    pub address: Address,
    /// May be empty: local models need none.
    pub key: String,
}

pub struct HttpRequest {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    /// A POST if there is one.
    pub body: Option<Vec<u8>>,
}

impl Connection {
    pub fn chat(&self, model: &str, prompt: &Prompt, sampling: &Sampling) -> Result<HttpRequest, Failure> {
        let body = match self.format {
            Format::OpenAi => openai::body(&self.address, model, prompt, sampling),
            Format::Anthropic => anthropic::body(model, prompt, sampling),
        };
        let mut headers = self.headers();
        headers.push(("content-type", "application/json".into()));
        let body = body.map_err(|error| Failure::new(Cause::BadRequest, error.to_string()))?;
        Ok(HttpRequest { url: self.address.chat(), headers, body: Some(body) })
    }

    pub fn models(&self) -> HttpRequest {
        HttpRequest { url: self.address.models(), headers: self.headers(), body: None }
    }

    /// The fewest that will do, since any other header can fail a browser's preflight.
    fn headers(&self) -> Vec<(&'static str, String)> {
        let (mut headers, credential) = match self.format {
            Format::OpenAi => (Vec::new(), ("authorization", format!("Bearer {}", self.key))),
            Format::Anthropic => (anthropic::headers(), ("x-api-key", self.key.clone())),
        };
        headers.extend((!self.key.is_empty()).then_some(credential));
        headers
    }
}

/// Reads the answer to [`Connection::models`].
pub fn model_ids(body: &str) -> Result<Vec<String>, Failure> {
    #[derive(Deserialize)]
    struct List {
        data: Option<Vec<Model>>,
        object: Option<String>,
    }
    #[derive(Deserialize)]
    struct Model {
        id: String,
    }
    match serde_json::from_str(body) {
        Ok(List { data: Some(models), .. }) => Ok(models.into_iter().map(|model| model.id).collect()),
        // Ollama with nothing pulled.
        Ok(List { object: Some(kind), .. }) if kind == "list" => Ok(Vec::new()),
        _ => Err(Failure::from_unexpected(body)),
    }
}

/// `None` unless it is a kind of picture that every provider takes.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xFF, 0xD8, ..] => Some("image/jpeg"),
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [b'G', b'I', b'F', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

/// A picture's media type and its base64.
pub fn encode_picture(bytes: &[u8]) -> (&'static str, String) {
    (media_type(bytes).unwrap_or("image/jpeg"), base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes))
}
