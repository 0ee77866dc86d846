//! Text to MP3, by ElevenLabs or any endpoint like OpenAI's.

use std::time::Duration;

use llm::{Cause, Failure};
use model::{remote::Health, speech::passages, words::Sentence};
use reqwest::{Method, RequestBuilder, Url};
use serde_json::json;

use crate::{BadSetting, Environment, Verdict, broken, http};

const LONGEST_TEXT: usize = 20_000;
/// Under the shortest limit of either service, which is 3,000.
const LONGEST_PASSAGE: usize = 2500;
const LARGEST_AUDIO: usize = 16 << 20;

pub struct Speech {
    is_eleven_labs: bool,
    base: Url,
    key: String,
    model: String,
    voice: String,
}

impl Speech {
    pub(crate) fn configured(environment: &Environment) -> Result<Option<Self>, BadSetting> {
        let or = |name, fallback: &str| environment.get(name).unwrap_or(fallback).to_owned();
        if let Some(key) = environment.get("ELEVENLABS_API_KEY") {
            let usual = Url::parse("https://api.elevenlabs.io/v1").expect("it is an address");
            return Ok(Some(Self {
                is_eleven_labs: true,
                base: environment.url("ELEVENLABS_URL")?.unwrap_or(usual),
                key: key.into(),
                model: or("ELEVENLABS_MODEL", "eleven_multilingual_v2"),
                // A voice that every account has.
                voice: or("ELEVENLABS_VOICE_ID", "JBFqnCBsd6RMkjVDRZzb"),
            }));
        }
        let (key, model, voice) = (or("SPEECH_KEY", ""), or("SPEECH_MODEL", "tts-1"), or("SPEECH_VOICE", "alloy"));
        Ok(environment.url("SPEECH_URL")?.map(|base| Self { is_eleven_labs: false, base, key, model, voice }))
    }

    pub(crate) fn voice(&self) -> String {
        format!("{} {}", self.model, self.voice)
    }

    fn request(&self, method: Method, path: &str) -> Result<RequestBuilder, Failure> {
        let mut url = self.base.clone();
        let base = self.base.path().trim_end_matches('/').trim_end_matches("/audio/speech");
        url.set_path(&format!("{}/{path}", if base.is_empty() { "/v1" } else { base }));
        let request = http::client()?.request(method, url).timeout(Duration::from_secs(120));
        Ok(match &*self.key {
            "" => request,
            key if self.is_eleven_labs => request.header("xi-api-key", key),
            key => request.bearer_auth(key),
        })
    }

    /// MP3 streams can be joined end to end, so a long text is asked for a passage at a time.
    pub async fn say(&self, text: &str) -> Result<Vec<u8>, Failure> {
        if !(1..=LONGEST_TEXT).contains(&text.trim().chars().count()) {
            return Err(Failure::new(Cause::BadRequest, format!("1 to {LONGEST_TEXT} characters can be read aloud")));
        }
        let mut audio = Vec::new();
        for text in passages(text, LONGEST_PASSAGE) {
            // No voice settings: some models refuse all but a few values. Both services default to MP3.
            let request = match self.is_eleven_labs {
                true => self
                    .request(Method::POST, &format!("text-to-speech/{}", self.voice))?
                    .json(&json!({"text": text, "model_id": self.model})),
                false => self
                    .request(Method::POST, "audio/speech")?
                    .json(&json!({"input": text, "model": self.model, "voice": self.voice, "response_format": "mp3"})),
            };
            let response = http::accepted(request, &self.key).await?;
            if response.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"text/")) {
                return Err(Failure::new(Cause::NotAnApi, "the answer is not audio"));
            }
            audio.extend(http::whole(response, LARGEST_AUDIO).await?);
        }
        Ok(audio)
    }

    pub(crate) async fn examine(&self) -> Verdict {
        let (path, settings) = match self.is_eleven_labs {
            true => (format!("voices/{}", self.voice), "ELEVENLABS_API_KEY, ELEVENLABS_VOICE_ID"),
            false => ("models".into(), "SPEECH_URL, SPEECH_KEY"),
        };
        let host = self.base.origin().ascii_serialization();
        let asked = async {
            http::accepted(self.request(Method::GET, &path)?.timeout(Duration::from_secs(10)), &self.key).await
        };
        match asked.await {
            Ok(_) => (
                Health::Works,
                Sentence::new("{} reads replies aloud, as {}.", "由 {} 朗读回复，声音为 {}。", &[&host, &self.voice()]),
            ),
            Err(failure) => broken(&format!("{host}: {}", failure.detail), settings),
        }
    }
}
