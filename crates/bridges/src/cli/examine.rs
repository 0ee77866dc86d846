//! What the doctor asks of a CLI: that it runs, is logged in, and what it may do.

use std::time::Duration;

use llm::Failure;
use model::{remote::Health, words::Sentence};
use serde_json::Value;

use super::{Cli, Dialect, claude, process::Process, trouble};
use crate::{Verdict, broken};

const PATIENCE: Duration = Duration::from_secs(40);

impl Cli {
    async fn printed(&self, arguments: &[&str]) -> Result<String, Failure> {
        Process::spawn(self.command()?.args(arguments))?.finish().await
    }

    /// Its version, and whether it is logged in.
    async fn probe(&self) -> Result<(String, bool), Failure> {
        let version = self.printed(&["--version"]).await?;
        let is_logged_in = match &self.dialect {
            Dialect::Claude(_) if *claude::version_in(&version) < *claude::OLDEST_VERSION.as_slice() => {
                return Err(trouble(format!("{version} is too old")));
            }
            Dialect::Claude(_) => {
                serde_json::from_str::<Value>(&self.printed(&["auth", "status"]).await?).map_err(trouble)?["loggedIn"]
                    == true
            }
            Dialect::Codex(codex) => codex.is_logged_in(self).await?,
            Dialect::Kimi(kimi) => kimi.is_logged_in(self).await?,
        };
        Ok((version, is_logged_in))
    }

    fn open_tools(&self) -> Option<String> {
        match &self.dialect {
            Dialect::Claude(claude) => {
                (!claude.tools.is_empty()).then(|| format!("{} ({})", claude.tools.join(", "), claude.permission_mode))
            }
            Dialect::Codex(codex) => codex.is_open().then(|| format!("shell, files, MCP ({})", codex.sandbox)),
            Dialect::Kimi(kimi) => (!kimi.tools.is_empty()).then(|| kimi.tools.join(", ")),
        }
    }

    pub(crate) async fn examine(&self) -> Verdict {
        let probed =
            tokio::time::timeout(PATIENCE, self.probe()).await.unwrap_or_else(|_| Err(trouble("it did not answer")));
        let (version, is_logged_in) = match probed {
            Ok(found) => found,
            Err(failure) => return broken(&failure.detail, &format!("{}_BIN", self.prefix)),
        };
        let (health, english, chinese) = match self.open_tools() {
            _ if !is_logged_in => (
                Health::Broken,
                "{0} is not logged in. Run {1} as the server’s user, and log in.",
                "{0} 还没有登录。请以服务器的用户身份运行 {1} 并登录。",
            ),
            Some(_) => (
                Health::Notable,
                "{0}. Open to the chat: {2}. It works in {3}.",
                "{0}。对聊天开放：{2}。工作目录是 {3}。",
            ),
            None if self.is_plan && self.variable("ANTHROPIC_API_KEY").is_some() => (
                Health::Notable,
                "{0}, with no tools. ANTHROPIC_API_KEY is set, so turns are billed. To count them, set CLAUDE_P_BILLING=api.",
                "{0}，未开放工具。设置了 ANTHROPIC_API_KEY，所以每轮都会计费。要计入花费，请设置 CLAUDE_P_BILLING=api。",
            ),
            None if matches!(self.dialect, Dialect::Kimi(_)) => (
                Health::Works,
                "{0}, with no tools. Its own hooks and MCP servers still start.",
                "{0}，未开放工具。它自己的钩子和 MCP 服务器仍会启动。",
            ),
            None => (Health::Works, "{0}, with no tools.", "{0}，未开放工具。"),
        };
        (
            health,
            Sentence::new(
                english,
                chinese,
                &[&version, &self.program, &self.open_tools().unwrap_or_default(), &self.directory.display()],
            ),
        )
    }
}
