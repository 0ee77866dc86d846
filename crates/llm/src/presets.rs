use crate::Format;

#[derive(Debug, Clone, Copy)]
pub struct Preset {
    pub name: &'static str,
    pub format: Format,
    pub endpoint: &'static str,
}

const fn compatible(name: &'static str, endpoint: &'static str) -> Preset {
    Preset { name, format: Format::OpenAi, endpoint }
}

/// No model is named: such a list goes stale, and each provider can be asked for its own.
pub const PRESETS: [Preset; 8] = [
    compatible("OpenAI", "https://api.openai.com/v1"),
    Preset { name: "Anthropic", format: Format::Anthropic, endpoint: "https://api.anthropic.com" },
    compatible("OpenRouter", "https://openrouter.ai/api/v1"),
    compatible("DeepSeek", "https://api.deepseek.com/v1"),
    compatible("Moonshot", "https://api.moonshot.cn/v1"),
    compatible("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai"),
    compatible("Ollama", "http://localhost:11434/v1"),
    compatible("llama.cpp", "http://localhost:8080/v1"),
];
