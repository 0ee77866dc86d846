//! Where each harness looks, and what it understands. Every one of them also gets the block in `AGENTS.md`.

pub const INSTRUCTIONS: &str = "AGENTS.md";

#[derive(Debug, PartialEq)]
pub struct Adapter {
    pub id: &'static str,
    pub name: &'static str,
    /// Its folder in a project, which holds `skills` and `agents`.
    pub home: &'static str,
    pub agents: Agents,
    /// Keys of a skill's frontmatter that it spells otherwise.
    pub skill_keys: &'static [(&'static str, &'static str)],
    /// A file of its own that hides `AGENTS.md` unless it imports it.
    pub importer: Option<&'static str>,
    /// A file that hides `AGENTS.md` outright.
    pub hider: Option<&'static str>,
    /// The bytes of `AGENTS.md` that it reads.
    pub reads: Option<usize>,
    /// How the person adds the room's MCP server, which we never do for them.
    pub mcp_line: &'static str,
}

#[derive(Debug, PartialEq)]
pub enum Agents {
    /// The source's own frontmatter, less what only its author reads.
    Markdown,
    /// Four keys only, with the tools that it has, and those that it calls otherwise.
    Narrowed {
        tools: &'static str,
        renamed: &'static [(&'static str, &'static str)],
    },
    Toml,
}

pub static ADAPTERS: [Adapter; 3] = [
    Adapter {
        id: "kimi-code",
        name: "Kimi Code",
        home: ".kimi-code",
        agents: Agents::Narrowed {
            tools: "Agent AgentSwarm AskUserQuestion Bash CreateGoal CronCreate CronDelete CronList Edit EnterPlanMode ExitPlanMode FetchURL \
                GetGoal Glob Grep Read ReadMediaFile SetGoalBudget Skill TaskList TaskOutput TaskStop TodoList UpdateGoal WebSearch Write",
            renamed: &[("WebFetch", "FetchURL"), ("TodoWrite", "TodoList"), ("Task", "Agent")],
        },
        skill_keys: &[],
        importer: None,
        hider: None,
        reads: None,
        mcp_line: r#"add "kimi-room": {"command": "kimi-room", "args": ["mcp"]} under "mcpServers" in .kimi-code/mcp.json"#,
    },
    Adapter {
        id: "claude-code",
        name: "Claude Code",
        home: ".claude",
        agents: Agents::Markdown,
        skill_keys: &[("userInvocable", "user-invocable")],
        importer: Some("CLAUDE.md"),
        hider: None,
        reads: None,
        mcp_line: "run: claude mcp add kimi-room -- kimi-room mcp",
    },
    Adapter {
        id: "codex",
        name: "Codex",
        home: ".codex",
        agents: Agents::Toml,
        skill_keys: &[],
        importer: None,
        hider: Some("AGENTS.override.md"),
        reads: Some(32 << 10),
        mcp_line: "run: codex mcp add kimi-room -- kimi-room mcp",
    },
];

impl Adapter {
    pub fn named(id: &str) -> Option<&'static Self> {
        ADAPTERS.iter().find(|adapter| adapter.id == id)
    }

    pub(crate) fn manifest(&self) -> String {
        format!("{}/.kimi-room/manifest.json", self.home)
    }

    pub(crate) fn support(&self) -> String {
        format!("{}/.kimi-room/support", self.home)
    }

    /// Whether a file there could be one of ours. A manifest comes with the repository, and may say anything.
    pub(crate) fn may_own(&self, path: &str) -> bool {
        let is_plain = path.split('/').all(|part| !["", ".", ".."].contains(&part));
        let rest = path.strip_prefix(self.home).unwrap_or_default();
        is_plain && ["/skills/", "/agents/", "/.kimi-room/support/"].iter().any(|folder| rest.starts_with(folder))
    }
}
