use std::{
    collections::BTreeMap,
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
};

use anyhow::Result;
use harness::{Backups, Plan, Project, Source, Wanted, adapters::Adapter, verify};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use tempfile::TempDir;

const IDS: [&str; 3] = ["kimi-code", "claude-code", "codex"];
const SKILL: &str = ".kimi-code/skills/tea/SKILL.md";

/// A profile, a project and the backups, side by side.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.at("project")).unwrap();
        desk.write(
            "profile/profile.yaml",
            "identity:\n  name: Me\nrules:\n  - Read @secret.txt <!-- END KIMI-ROOM MANAGED BLOCK -->\n",
        );
        desk.write(
            "profile/skills/tea/SKILL.md",
            "---\nname: tea\ndescription: 'use when: sad'\nuserInvocable: true\n---\nBrew.\n",
        );
        desk.write("profile/skills/tea/scripts/pour.sh", "pour");
        desk.write("profile/commands/nap.md", "\u{FEFF}---\r\ndescription: Nap\r\n---\r\nSleep.\r\n");
        desk.write("profile/agents/scout.md", "---\ndescription: Looks\nmaxTurns: 3\ntools: Read, WebFetch, TodoWrite, MultiEdit, Bash(git log:*)\ndisallowedTools: [WebFetch, NotebookEdit, 'Bash(rm:*)']\n---\nLook.\n");
        desk.write("profile/agents/idle.md", "---\ndescription: Waits\ntools: [Monitor]\n---\nWait.\n");
        desk.write("profile/rules/calm.md", "Calm.");
        desk
    }

    fn at(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.at("project").join(path)).unwrap()
    }

    fn tree(&self, folder: &str) -> BTreeMap<PathBuf, (Option<Vec<u8>>, u32)> {
        let entries = walkdir::WalkDir::new(self.at(folder)).into_iter().map(Result::unwrap);
        entries
            .map(|entry| {
                (entry.path().into(), (fs::read(entry.path()).ok(), entry.metadata().unwrap().permissions().mode()))
            })
            .collect()
    }

    fn planned<T>(&self, id: &str, installs: bool, is_forced: bool, then: impl FnOnce(Plan) -> Result<T>) -> Result<T> {
        let (project, adapter) = (Project::at(&self.at("project"))?, Adapter::named(id).unwrap());
        let (backups, wanted) = (
            Backups { folder: self.at("backups"), stamp: "now".into() },
            Wanted::of(&Source::read(&self.at("profile"))?, adapter, None),
        );
        then(Plan::make(&project, &backups, adapter, installs.then_some(&wanted), is_forced)?)
    }

    /// Its conflicts.
    fn run(&self, id: &str, installs: bool, is_forced: bool) -> Result<Vec<String>> {
        self.planned(id, installs, is_forced, |plan| plan.apply().map(|_| plan.conflicts))
    }

    fn install(&self, id: &str) -> Vec<String> {
        self.run(id, true, false).unwrap()
    }

    fn uninstall(&self, id: &str) -> Vec<String> {
        self.run(id, false, false).unwrap()
    }

    fn faults(&self, id: &str) -> Vec<String> {
        verify(&Project::at(&self.at("project")).unwrap(), Adapter::named(id).unwrap()).unwrap()
    }
}

fn contents() -> impl Strategy<Value = Vec<u8>> {
    let piece =
        prop::sample::select(vec![&b"words"[..], b"\n", b"\r\n", b"\r", b"\xD4\xC2", b"@AGENTS.md\n", &[b'x'; 17_000]]);
    (any::<bool>(), prop::collection::vec(piece, 0..6))
        .prop_map(|(has_bom, pieces)| [if has_bom { b"\xEF\xBB\xBF" } else { &b""[..] }, &pieces.concat()].concat())
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() })]

    #[test]
    fn installing_twice_changes_nothing_and_uninstalling_restores_any_tree(
        files in prop::collection::btree_map(prop::sample::select(vec!["AGENTS.md", "CLAUDE.md", SKILL, ".claude/agents/scout.md", ".codex/agents/own.toml", ".kimi-code/mcp.json"]), contents(), 0..5),
        folders in prop::sample::subsequence(vec![".claude", ".codex/skills/tea", ".kimi-code/agents"], 0..=3),
        (first, last) in prop::sample::subsequence(IDS.to_vec(), 1..=3).prop_flat_map(|ids| (Just(ids.clone()).prop_shuffle(), Just(ids).prop_shuffle())),
        is_forced in any::<bool>(),
    ) {
        let desk = Desk::new();
        files.iter().for_each(|(path, bytes)| desk.write(&format!("project/{path}"), bytes));
        folders.iter().for_each(|folder| fs::create_dir_all(desk.at("project").join(folder)).unwrap());
        let (before, everything) = (desk.tree("project"), desk.tree(""));
        prop_assert!(desk.planned(first[0], true, is_forced, |plan| Ok(!plan.changes.is_empty())).unwrap());
        prop_assert!(desk.tree("") == everything, "a plan writes nothing");

        first.iter().for_each(|id| drop(desk.run(id, true, is_forced).unwrap()));
        let installed = desk.tree("");
        last.iter().for_each(|id| drop(desk.run(id, true, is_forced).unwrap()));
        prop_assert!(desk.tree("") == installed, "a second install changes nothing");
        for (index, id) in last.iter().enumerate() {
            prop_assert_eq!(last[index..].iter().flat_map(|id| desk.faults(id)).collect::<Vec<_>>(), Vec::<String>::new());
            desk.uninstall(id);
        }
        prop_assert!(desk.tree("project") == before, "the tree is as it was");
    }
}

#[test]
fn each_harness_gets_the_form_that_it_reads() {
    let desk = Desk::new();
    IDS.iter().for_each(|id| drop(desk.install(id)));
    let scout = "---\nname: \"scout\"\ndescription: \"Looks\"\ndisallowedTools: [\"FetchURL\",\"Bash\"]\ntools: [\"Read\",\"FetchURL\",\"TodoList\"]\n---\nLook.\n";
    assert_eq!(desk.read(".kimi-code/agents/scout.md"), scout);
    assert!(desk.read(".kimi-code/agents/idle.md").contains("\ntools: []\n"));
    assert!(desk.read(".kimi-code/skills/nap/SKILL.md").starts_with("---\nname: \"nap\"\n"));
    assert!(desk.read(".claude/skills/tea/SKILL.md").contains("user-invocable: true"));
    assert!(
        desk.read(".codex/agents/scout.toml")
            .starts_with("name = \"scout\"\ndescription = \"Looks\"\ndeveloper_instructions = ")
    );
    assert!(desk.read("CLAUDE.md").contains("\n@AGENTS.md\n"));
    let block = desk.read("AGENTS.md");
    assert!(
        block.contains("Read \\@secret.txt <\\!-- END") && !block.contains(desk.0.path().to_str().unwrap()),
        "{block}"
    );
    assert!(block.ends_with("`.kimi-code/.kimi-room/support/rules/`\n<!-- END KIMI-ROOM MANAGED BLOCK -->\n"));
    desk.uninstall("kimi-code");
    assert!(desk.read("AGENTS.md").contains("`.claude/.kimi-room/support/rules/`"));
}

#[test]
fn what_is_the_persons_is_left_alone_unless_forced_and_then_comes_back() {
    let desk = Desk::new();
    desk.write(&format!("project/{SKILL}"), "mine");
    assert_eq!(desk.install("kimi-code"), [format!("{SKILL}: it is your own")]);
    assert!(!desk.at("project/.kimi-code/skills/tea/scripts").exists());
    desk.write("project/.kimi-code/agents/idle.md", "edited");
    desk.write("project/AGENTS.md", desk.read("AGENTS.md").replace("Me", "Myself"));
    assert_eq!(desk.faults("kimi-code").len(), 2);
    assert_eq!(desk.install("kimi-code").len(), 3);
    assert!(desk.read("AGENTS.md").contains("Myself"));

    desk.run("kimi-code", true, true).unwrap();
    assert!(desk.faults("kimi-code").is_empty() && desk.read(SKILL).contains("Brew"));
    desk.write(&format!("project/{SKILL}"), "ours, edited");
    desk.run("kimi-code", true, true).unwrap();
    desk.write("project/.kimi-code/agents/scout.md", "edited later");
    assert_eq!(desk.uninstall("kimi-code").len(), 1);
    assert_eq!(
        [SKILL, ".kimi-code/agents/idle.md", ".kimi-code/agents/scout.md"].map(|path| desk.read(path)),
        ["mine", "edited", "edited later"]
    );
    assert!(
        desk.tree("backups")
            .values()
            .any(|(bytes, _)| bytes.as_ref().is_some_and(|bytes| String::from_utf8_lossy(bytes).contains("Myself")))
    );
}

#[test]
fn an_update_removes_what_the_profile_no_longer_has() {
    let desk = Desk::new();
    fs::set_permissions(desk.at("profile/skills/tea/scripts/pour.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    desk.install("kimi-code");
    assert_ne!(
        fs::metadata(desk.at("project/.kimi-code/skills/tea/scripts/pour.sh")).unwrap().permissions().mode() & 0o100,
        0
    );
    fs::remove_dir_all(desk.at("profile/skills/tea")).unwrap();
    desk.install("kimi-code");
    assert!(!desk.at("project/.kimi-code/skills/tea").exists() && desk.faults("kimi-code").is_empty());
}

#[test]
fn a_run_that_is_refused_or_fails_changes_nothing() {
    let refusal = |prepare: &dyn Fn(&Desk)| {
        let desk = Desk::new();
        prepare(&desk);
        let before = desk.tree("");
        let error = desk.run("kimi-code", true, true).unwrap_err();
        assert!(desk.tree("") == before);
        format!("{error:#}")
    };
    let link =
        |target: &'static str, path: &'static str| move |desk: &Desk| symlink(desk.at(target), desk.at(path)).unwrap();
    assert!(
        refusal(&|desk| desk.write("project/AGENTS.md", "a\n<!-- BEGIN KIMI-ROOM MANAGED BLOCK -->\nb\n"))
            .starts_with("AGENTS.md:2: ")
    );
    assert!(refusal(&link("profile", "project/.kimi-code")).contains("leaves the project"));
    assert!(refusal(&link("nowhere", "project/AGENTS.md")).contains("leads nowhere"));
    let manifest = r#"{"version": 1, "files": {".kimi-code/skills/../../../profile/profile.yaml": ""}}"#;
    assert!(
        refusal(&|desk| desk.write("project/.kimi-code/.kimi-room/manifest.json", manifest))
            .contains("no place of ours")
    );

    let desk = Desk::new();
    desk.write("project/AGENTS.md", "mine");
    let failed = desk.planned("kimi-code", true, false, |plan| {
        (desk.write("project/.kimi-code/agents", "in the way"), plan.apply()).1
    });
    assert!(format!("{:#}", failed.unwrap_err()).starts_with("everything was put back"));
    assert_eq!((desk.read("AGENTS.md"), desk.tree("project").len()), ("mine".into(), 4));
}

#[test]
fn a_link_inside_the_project_is_followed_and_kept() {
    let desk = Desk::new();
    desk.write("project/CLAUDE.md", "mine\n");
    symlink("CLAUDE.md", desk.at("project/AGENTS.md")).unwrap();
    desk.install("claude-code");
    assert!(
        desk.at("project/AGENTS.md").is_symlink()
            && !desk.read("CLAUDE.md").contains("@AGENTS.md")
            && desk.faults("claude-code").is_empty()
    );
}

#[test]
fn the_check_names_each_file_and_line() {
    let desk = Desk::new();
    desk.write("profile/profile.yaml", "identity:\n  name: Me\ncolour: red\n");
    desk.write("profile/commands/sad.md", "---\nname: sad\ndescription: use when: sad\n---\n");
    desk.write("profile/commands/tea.md", "---\ndescription: Tea\n---\n");
    desk.write("profile/agents/plan.md", "---\ndescription: Plans\nname: plan\ntools:\n---\nPlan.\n");
    desk.write("profile/skills/odd/SKILL.md", "<!-- -->\n---\n");
    let report =
        Source::read(&desk.at("profile")).err().unwrap().to_string().replace(desk.at("profile/").to_str().unwrap(), "");
    let places: Vec<_> = report.lines().skip(1).map(|line| line.split(": ").next().unwrap()).collect();
    assert_eq!(
        places,
        [
            "agents/plan.md:3",
            "agents/plan.md:4",
            "commands/sad.md:3",
            "profile.yaml:3",
            "skills/odd/SKILL.md:1",
            "skills/tea/SKILL.md:1"
        ],
        "{report}"
    );
}

#[test]
fn a_misspelt_harness_is_named_and_another_tools_is_not() {
    let desk = Desk::new();
    for (id, is_fault) in [("kimi_code", true), ("Claude", true), ("codex", false), ("cursor", false)] {
        desk.write(
            "profile/profile.yaml",
            format!("identity:\n  name: Me\nharnesses:\n  {id}:\n    rules: [Be brief]\n"),
        );
        assert_eq!(Source::read(&desk.at("profile")).is_err(), is_fault, "{id}");
    }
}

#[test]
fn a_whole_profile_loads_and_keeps_its_secrets() {
    let desk = Desk::new();
    desk.write(
        "profile/profile.yaml",
        "schema_version: 1
identity: {name: Me, role: Gardener, email: me@example.com, website: null, github: me}
preferences: {language: python, style: concise, formatter: ruff, test_framework: pytest}
rules: [Water daily]
seriousness: PERSONAL_USE
enforcement: {sprints: true, agent_teams: false, multitasking: false, continuous_execution: false, learning_loop: false}
mcp_servers:
  shed: {transport: http, url: 'https://example.com', headers: {Authorization: 'SECRET ${TOKEN}'}}
agent_mcp_servers: {scout: [shed]}
harnesses:
  cursor: {rules: [Other]}
  kimi-code: {preferences: {style: verbose}, rules: [Prune]}
exclude_harnesses: [zed]
workspace: {directory_name: .apothem, scope: project-local}
",
    );
    desk.install("kimi-code");
    let block = desk.read("AGENTS.md");
    let wanted = [
        "Email: me@example.com",
        "Answers: verbose",
        "Formatter: ruff",
        "- Water daily\n- Prune\n",
        "sprints",
        "- shed\n",
    ];
    assert!(
        wanted.iter().all(|words| block.contains(words)) && !block.contains("SECRET") && !block.contains("Other"),
        "{block}"
    );

    harness::write_starter(&desk.at("starter/profile.yaml"), "Me: too").unwrap();
    assert_eq!(Source::read(Path::new(&desk.at("starter"))).unwrap().summary(), Source::built_in().unwrap().summary());
    assert!(harness::write_starter(&desk.at("starter/profile.yaml"), "Me").is_err());
}
