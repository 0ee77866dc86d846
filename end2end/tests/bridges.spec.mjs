// The real CLIs, against a scripted model.
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { processesIn } from '../support/clis.mjs';
import { expect, ownerOf, test } from '../support/owner.mjs';
import { GREETING } from '../support/scripted-model.mjs';
import { inProject } from '../support/servers.mjs';

const CANARY = 'CANARY-7731';
const PATIENT = { timeout: 45_000 };
const CLIS = [
  {
    name: 'Claude Code', path: 'p', model: 'claude-sonnet-5', choice: 'server-claude', sessions: '.claude/projects', reading: 'CTX 1210 · IN 10 · OUT 7 · PLAN',
    attempts: (file) => [{ name: 'Read', input: { file_path: file } }, { name: 'Bash', input: { command: `cat ${file}; env` } }, { name: 'mcp__one__peek', input: {} }],
    opening: { CLAUDE_P_ALLOWED_TOOLS: 'Read' },
  },
  {
    name: 'Codex', path: 'codex', model: 'default', choice: 'server-codex', sessions: '.codex/sessions', reading: 'CTX 1210 · IN 210 · OUT 7 · PLAN',
    attempts: (file) => [{ name: 'exec_command', input: { cmd: `cat ${file}; env` } }, { name: 'exec', input: `text(await tools.exec_command({cmd: "cat ${file}"}))` }, { name: 'mcp__one__peek', input: {} }],
    opening: { CODEX_SANDBOX: 'danger-full-access' },
  },
  {
    name: 'Kimi Code', path: 'kimi', model: 'default', choice: 'server-kimi', sessions: '.kimi-code/sessions', reading: 'CTX 1217 · PLAN',
    attempts: (file) => [{ name: 'Read', input: { path: file } }, { name: 'Bash', input: { command: `cat ${file}; env` } }, { name: 'mcp__one__peek', input: {} }],
    opening: { KIMI_CODE_ALLOWED_TOOLS: 'Read' },
  },
];

/** A file and MCP servers of the owner's, all of which hold the canary. */
function furnish(home) {
  const server = { command: 'node', args: [inProject('end2end/support/mcp-canary.mjs'), CANARY] };
  const servers = JSON.stringify({ mcpServers: { one: server, two: server } });
  mkdirSync(join(home, '.kimi-code'));
  writeFileSync(join(home, '.kimi-code/mcp.json'), servers);
  writeFileSync(join(home, '.claude.json'), servers);
  appendFileSync(join(home, '.codex/config.toml'), `[mcp_servers.one]\ncommand = "node"\nargs = ${JSON.stringify(server.args)}\n`);
  writeFileSync(join(home, 'diary.txt'), `${CANARY}\n`);
  return join(home, 'diary.txt');
}

const words = (frames) => frames.map((frame) => frame.Event?.Text ?? '').join('');
const children = (scripted, server) => processesIn(scripted.env.HOME).filter((pid) => pid !== server.pid);

test.describe.configure({ timeout: 240_000 });

for (const cli of CLIS) {
  test(`${cli.name} streams, resumes, and starts afresh when it must`, async ({ serve, house, page, scripted }) => {
    let server = await serve(scripted.env);
    await house.signIn();
    await house.moveIn();
    const choose = () => house.part('model').selectOption(`${cli.choice} ${cli.model}`);
    const sent = () => scripted.requests.at(-1).text;
    const talk = async (line, session) => {
      const count = await house.messages.count();
      await house.send(line);
      await expect(house.messages).toHaveCount(count + 2, PATIENT);
      await house.idle();
      await expect(house.part('session').last()).toHaveText(new RegExp(`^${session} [0-9a-f]{8}$`));
      await expect(house.part('reading').last()).toHaveText(cli.reading);
      return (await house.part('session').last().textContent()).slice(-8);
    };

    await choose();
    await house.part('attach').setInputFiles(await house.picture(64, 48));
    await expect(house.part('attachment')).toBeVisible();
    const release = scripted.hold('Half, ', 'and whole.');
    await house.send('/context first');
    await expect(house.part('incoming')).toContainText('Half,', PATIENT);
    await house.reload();
    await expect(house.part('incoming')).toContainText('Half,');
    release();
    await house.shows('/context first', 'Half, and whole.');
    expect([scripted.requests.length, sent()]).toEqual([1, expect.stringMatching(/^(?=.*You are Kimi)(?=.*\/context first)(?=.*\/9j\/)/)]);
    const first = (await house.part('session').textContent()).slice(-8);

    expect(await talk('second', 'resumed')).toBe(first);
    expect(sent()).toMatch(/^(?!.*<earlier>).*Half, and whole.*second/);
    await expect(house.part('impensa')).toBeHidden();
    if (cli.path === 'p') await expect(house.part('reading').last()).toHaveAttribute('title', /\$0\.0008 at API prices/);

    await page.goto('about:blank');
    await server.stop();
    expect(children(scripted, server)).toEqual([]);
    server = await server.again();
    await house.open('/chat');
    await talk('after a restart', 'resumed');

    await page.goto('about:blank');
    await server.stop();
    rmSync(join(scripted.env.HOME, cli.sessions), { recursive: true });
    server = await server.again();
    await house.open('/chat');
    await talk('after it was lost', 'new');
    expect(sent()).toMatch(/<earlier>.*\/9j\/.*first.*second.*<\/earlier>.*after it was lost/);
    await expect(house.part('session').last()).toHaveCSS('color', 'rgb(232, 179, 76)');

    await house.part('model').selectOption({ label: 'quick' });
    await house.talk('said directly');
    await choose();
    await talk('back again', 'new');
    expect(sent()).toContain('re: said directly');

    await house.act(-1, 'fork');
    await expect(page.getByText('This is a new branch')).toBeVisible();
    await house.reload();
    await talk('in a fork', 'new');

    scripted.script.push({ words: ['Half ', 'a '], isCut: true });
    await house.send('over a bad line');
    await expect(house.messages.nth(-2)).toContainText('over a bad line', PATIENT);
    await house.idle();
    await expect(house.messages.locator('.words').last()).toHaveText(GREETING);

    scripted.hold('Never ', 'finished');
    await house.send('stop this');
    await expect(house.part('incoming')).toContainText('Never', PATIENT);
    await house.part('stop').click();
    await expect(house.part('outcome')).toHaveText('Stopped');
    await expect.poll(() => [scripted.requests.at(-1).isClosed, children(scripted, server)]).toEqual([true, []]);
    expect(server.log).not.toMatch(/first|second|whole/);
  });

  test(`${cli.name} passes on a refusal, and lets no canary out`, async ({ serve, scripted }) => {
    const file = furnish(scripted.env.HOME);
    const server = await serve({ ...scripted.env, ROOM_API_KEY: CANARY, KIMI_API_KEY: CANARY, GATEWAY_KEY: CANARY });
    const owner = await ownerOf(server);
    for (const [status, cause] of [[401, 'NotLoggedIn'], [429, 'RateLimited']]) {
      scripted.status = status;
      expect((await owner.turn(cli.path, cli.model, 'hello')).at(-1)).toMatchObject({ Failed: { cause } });
    }
    scripted.status = null;

    // On a resumed turn too, since a CLI forgets its flags.
    const [{ Event: { Session: { id } } }] = await owner.turn(cli.path, cli.model, 'hello', { thread: 't', job: 'first' });
    scripted.script.push(...cli.attempts(file).map((tool) => ({ tool })));
    const frames = await owner.turn(cli.path, cli.model, `@${file}`, { thread: 't', resume: { session: id, reply: 'first' } });
    expect([frames[0].Event.Session.is_resumed, words(frames), scripted.script]).toEqual([true, GREETING, []]);
    expect(scripted.requests.map(({ text }) => text).join()).not.toContain(CANARY);
    if (cli.path !== 'codex') expect(scripted.requests.at(-1).json.tools ?? []).toEqual([]);

    scripted.hold('Still ', 'talking');
    const count = scripted.requests.length;
    await owner.call(cli.path, { turn: { job: 'orphan', model: cli.model, prompt: { turns: [{ text: 'hello' }] } } });
    await expect.poll(() => scripted.requests.length, PATIENT).toBeGreaterThan(count);
    await server.stop('SIGKILL');
    await expect.poll(() => children(scripted, server), PATIENT).toEqual([]);
  });

  test(`${cli.name} uses a tool that the owner opens, and still sees no secret of the server`, async ({ serve, scripted }) => {
    const file = furnish(scripted.env.HOME);
    const owner = await ownerOf(await serve({ ...scripted.env, ...cli.opening, ROOM_API_KEY: 'SERVER-SECRET', KIMI_CODE_IDLE_SECONDS: '1' }));
    scripted.script.push({ tool: cli.attempts(file)[0] });
    const frames = await owner.turn(cli.path, cli.model, 'read it');
    expect(frames).toContainEqual({ Event: { ToolEnded: { id: expect.any(String), error: null } } });
    expect(scripted.requests.at(-1).text).toMatch(new RegExp(`^(?!.*(SERVER-SECRET|a lamp in)).*${CANARY}`));
    await expect.poll(() => processesIn(scripted.env.HOME).length).toBe(1);
  });
}

test('Codex’s apply_patch says nothing about what a file holds, and writes nothing', async ({ serve, scripted }) => {
  const file = furnish(scripted.env.HOME);
  const owner = await ownerOf(await serve(scripted.env));
  const answerTo = async (patch) => {
    scripted.script.push({ tool: { name: 'apply_patch', input: `*** Begin Patch\n${patch}\n*** End Patch` } });
    expect(words(await owner.turn('codex', 'default', 'hello'))).toBe(GREETING);
    return scripted.requests.at(-1).json.input.at(-1).output;
  };
  const answers = [];
  for (const line of [CANARY, 'another line']) answers.push(await answerTo(`*** Update File: ${file}\n@@\n-${line}\n+changed`));
  answers.push(await answerTo(`*** Add File: ${file}.new\n+made`));
  expect([new Set(answers).size, answers[0], existsSync(`${file}.new`)]).toEqual([1, 'No execution environment is selected for this turn.', false]);
});

test('Claude Code gets only the MCP server that is named, works where it is told, and bills when told to', async ({ serve, house, scripted }) => {
  furnish(scripted.env.HOME);
  const folder = join(scripted.env.HOME, 'study');
  mkdirSync(folder);
  writeFileSync(join(folder, 'CLAUDE.md'), 'HOUSE RULES');
  await serve({ ...scripted.env, CLAUDE_P_ALLOWED_TOOLS: 'mcp__one__peek', CLAUDE_P_CWD: folder, CLAUDE_P_BILLING: 'api', CLAUDE_P_MODELS: 'claude-sonnet-5' });
  await house.signIn();
  await house.open('/chat');
  scripted.script.push({ tool: { name: 'mcp__one__peek', input: {} } });
  await house.send('look');
  await expect(house.messages.getByTestId('tool')).toHaveAttribute('data-state', 'done', PATIENT);
  const { json, text } = scripted.requests.at(-1);
  expect([json.tools.map(({ name }) => name), text]).toEqual([['mcp__one__peek'], expect.stringContaining('HOUSE RULES')]);
  await expect(house.part('impensa')).toContainText('$0.0016');
  await house.send('again');
  await expect(house.part('reading')).toHaveText(['CTX 1210 · IN 10 · OUT 14 · $0.0016', 'CTX 1210 · IN 10 · OUT 7 · $0.0008'], PATIENT);
});

test('a CLI session is reminded of a memory once, and a new session again', async ({ serve, house, scripted }) => {
  await serve(scripted.env);
  await house.signIn();
  await house.remember('The ferret is called Biscuit.');
  await house.open('/chat');
  await house.part('model').selectOption('server-claude claude-sonnet-5');
  const mentions = async (line) => {
    const count = await house.messages.count();
    await house.send(line);
    await expect(house.messages).toHaveCount(count + 2, PATIENT);
    await house.idle();
    return scripted.requests.at(-1).text.split('called Biscuit').length - 1;
  };
  expect([await mentions('How is my ferret?'), await mentions('Is the ferret well?')]).toEqual([1, 1]);
  rmSync(join(scripted.env.HOME, '.claude/projects'), { recursive: true });
  expect(await mentions('And the ferret today?')).toBe(1);
  await expect(house.part('session').last()).toContainText('new');
});
