// A file that a harness rejects stays on disk, so each test looks at what the real CLI sends to its model.
import { execFile, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test as base } from '../support/owner.mjs';
import { BINARIES } from '../support/servers.mjs';

const BUILT_IN = ['closeout', 'diary', 'memory-review', 'reading-together', 'today'];

const test = base.extend({
  async desk({ scripted }, use) {
    const { env } = scripted;
    const [project, profile] = [join(env.HOME, 'project'), join(env.HOME, '.config/kimi-room')];
    const write = (file, text) => (mkdirSync(dirname(file), { recursive: true }), writeFileSync(file, text));
    mkdirSync(join(project, '.git'), { recursive: true });
    write(join(project, 'AGENTS.md'), 'OWNWORDS\n');
    write(join(project, 'secret.txt'), 'PULLEDIN');
    const run = (...words) => spawnSync(BINARIES.release, ['harness', ...words], { cwd: project, env, encoding: 'utf8' });
    expect(run('init').status).toBe(0);
    writeFileSync(join(profile, 'profile.yaml'), 'identity: {name: Me}\nrules: ["RULETOKEN, and @secret.txt too"]\n');
    write(join(profile, 'skills/tea/SKILL.md'), '---\nname: tea\ndescription: "use when: SKILLTOKEN"\nversion: 1\nallowed-tools: Read\n---\nBODYTOKEN\n');
    write(join(profile, 'agents/scout.md'), '---\ndescription: SCOUTTOKEN\ntools: Read, WebFetch, TodoWrite, MultiEdit\ndisallowedTools: WebFetch\n---\nLook.\n');
    write(join(profile, 'agents/idle.md'), '---\ndescription: IDLETOKEN\ntools: Monitor\n---\nWait.\n');
    /** Resolves to the last request. */
    const ask = async (program, ...words) => {
      const running = promisify(execFile)(program, words, { cwd: project, env });
      running.child.stdin.end('hello');
      await running;
      return scripted.requests.at(-1);
    };
    await use({ project, profile, run, ask, env });
  },
});

test('Kimi Code loads the block, each skill and each subagent, and none once they are uninstalled', async ({ desk: { run, ask, env }, scripted }) => {
  expect(run('install', '--harness', 'kimi-code')).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('.kimi-code/mcp.json') });
  const kimi = () => ask(env.KIMI_CODE_BIN, '-p', '--stdin', '--output-format', 'stream-json');
  scripted.script.push({ tool: { name: 'Skill', input: { skill: 'tea' } } });
  const { json, text } = await kimi();
  for (const words of ['OWNWORDS', 'RULETOKEN', 'use when: SKILLTOKEN', ...BUILT_IN]) expect(json.messages[0].content).toContain(words);
  expect(text).toContain('BODYTOKEN');
  const agents = json.tools.find((tool) => tool.function.name === 'Agent').function.description;
  const toolsOf = (name) => new RegExp(`- ${name}: .*\\n\\s*Tools: (.*)`).exec(agents)?.[1];
  expect(['scout', 'idle', 'reading-companion'].map(toolsOf)).toEqual(['Read, TodoList', 'none', 'Read']);
  expect(toolsOf('archivist')).toContain('Grep');
  const logs = readdirSync(join(env.HOME, '.kimi-code'), { recursive: true }).filter((name) => name.endsWith('.log'));
  expect(logs.length).toBeGreaterThan(0);
  expect(logs.map((name) => readFileSync(join(env.HOME, '.kimi-code', name), 'utf8')).join('')).not.toContain('Skipping invalid');

  run('uninstall', '--harness', 'kimi-code');
  expect((await kimi()).text).toMatch(/^(?=.*OWNWORDS)(?!.*[A-Z]TOKEN)/);
});

test('Claude Code loads its own, through an import that hides nothing and pulls in nothing', async ({ desk: { run, ask, env } }) => {
  run('install', '--harness', 'claude-code');
  const { text } = await ask(env.CLAUDE_P_BIN, '-p');
  for (const words of ['OWNWORDS', 'RULETOKEN', 'SKILLTOKEN', 'SCOUTTOKEN', 'archivist', ...BUILT_IN]) expect(text).toContain(words);
  expect(text).not.toContain('PULLEDIN');
});

test('Codex loads its own, even after a long AGENTS.md', async ({ desk: { run, ask, env, project } }) => {
  appendFileSync(join(project, 'AGENTS.md'), 'filler\n'.repeat(6000));
  appendFileSync(join(env.HOME, '.codex/config.toml'), `[projects."${project}"]\ntrust_level = "trusted"\n`);
  expect(run('install', '--harness', 'codex').stderr).toContain('reads only the first 32 KiB');
  const { text } = await ask(env.CODEX_BIN, 'exec', '--skip-git-repo-check', '-');
  for (const words of ['OWNWORDS', 'RULETOKEN', 'tea/SKILL.md', 'SCOUTTOKEN', 'archivist']) expect(text).toContain(words);
});

test('the commands report, warn and exit as a script expects', ({ desk: { run, project, profile, env } }) => {
  const kimi = (command, ...more) => run(command, '--harness', 'kimi-code', ...more);
  expect(kimi('verify').status).toBe(1);
  expect(kimi('install', '--dry-run').stdout).toContain('add    .kimi-code/skills/tea/SKILL.md');
  expect(readdirSync(project).toSorted()).toEqual(['.git', 'AGENTS.md', 'secret.txt']);
  expect(kimi('install', '--with-companion').stderr).toContain('may be committed');
  expect(readFileSync(join(project, 'AGENTS.md'), 'utf8')).toContain('You are Kimi');
  expect(run('list').stdout).toMatch(/kimi-code .*\/ +installed\nclaude-code .*not installed/);
  expect([kimi('verify').status, kimi('verify', '--profile', profile).status]).toEqual([0, 1]);
  expect(kimi('diff').stdout).toContain('\n-### Who you are');
  expect(kimi('update').stdout).toContain(join(env.HOME, '.local/share/kimi-room/harness-backups'));
  expect([kimi('verify', '--profile', profile).status, kimi('diff').stdout]).toEqual([0, 'No differences.\n']);
  expect(kimi('install', '--project', '.kimi-code', '--dry-run').stderr).toContain('not the root of its repository');
  expect(kimi('install', '--project', env.HOME)).toMatchObject({ status: 1, stderr: expect.stringContaining('your home folder') });

  expect(run('check').status).toBe(0);
  appendFileSync(join(profile, 'profile.yaml'), 'schema_version: 2\n');
  expect(run('check')).toMatchObject({ status: 1, stderr: expect.stringContaining('profile.yaml:3: schema_version 2') });
});
