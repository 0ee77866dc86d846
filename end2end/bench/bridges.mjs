// What the bridge adds to a CLI's first token, and what 200 turns leave behind. The model answers at once.
import { spawn } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { cliEnvironment, processesIn } from '../support/clis.mjs';
import { ownerOf } from '../support/owner-client.mjs';
import { startScriptedModel } from '../support/scripted-model.mjs';
import { PASSWORD, startBinary } from '../support/servers.mjs';
import { residentBytes } from './server-load.mjs';
import { median, printTable } from './table.mjs';

const PAIRS = 21;
const TURNS = 200;

/** A CLI driven by hand, as the bridge starts it. `until` resolves to the first line that matches. */
function drive({ words: [program, ...words], env, cwd }) {
  const child = spawn(program, words, { env, cwd, stdio: ['pipe', 'pipe', 'ignore'], detached: true });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const until = async (pattern) => {
    for (;;) {
      const { value } = await lines.next();
      if (pattern.test(value)) return JSON.parse(value);
    }
  };
  const ask = (method, params) => send({ jsonrpc: '2.0', id: 1, method, params });
  return { send, until, ask, call: async (...request) => (ask(...request), (await until(/"result":/)).result), end: () => process.kill(-child.pid, 'SIGKILL') };
}

const HELLO = [{ type: 'text', text: 'hello' }];

/** Each makes a function that resolves, at the first token, to what finishes the turn. */
const BY_HAND = {
  p: (launch) => async () => {
    const cli = drive({ ...launch, words: launch.words.map((word, index) => (launch.words[index - 1] === '--system-prompt-file' ? '/dev/null' : word)) });
    cli.send({ type: 'user', client_composed: true, message: { role: 'user', content: HELLO } });
    await cli.until(/text_delta/);
    return () => cli.until(/"type":"result"/).then(cli.end);
  },
  codex: (launch) => async () => {
    const cli = drive(launch);
    await cli.call('initialize', { clientInfo: { name: 'bench', version: '0' }, capabilities: { experimentalApi: true } });
    cli.send({ method: 'initialized' });
    const { thread } = await cli.call('thread/start', { sandbox: 'read-only', approvalPolicy: 'never', baseInstructions: 'Be kind.' });
    cli.ask('turn/start', { threadId: thread.id, environments: [], input: HELLO });
    await cli.until(/agentMessage\/delta/);
    return () => cli.until(/turn\/completed/).then(cli.end);
  },
  async kimi(launch, cleanups) {
    const cli = drive(launch);
    cleanups.push(cli.end);
    await cli.call('initialize', { protocolVersion: 1, clientCapabilities: {} });
    return async () => {
      const { sessionId } = await cli.call('session/new', { cwd: `${launch.cwd}/kimi-room`, mcpServers: [] });
      cli.ask('session/prompt', { sessionId, prompt: HELLO });
      await cli.until(/agent_message_chunk/);
      return () => cli.until(/stopReason/);
    };
  },
};

function launchOf(server) {
  const pid = processesIn(server.home).find((each) => readFileSync(`/proc/${each}/status`, 'utf8').includes(`PPid:\t${server.pid}\n`));
  const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8').split('\0').slice(0, -1);
  return { words: read('cmdline'), env: Object.fromEntries(read('environ').map((pair) => pair.split(/=(.*)/s, 2))) };
}

async function timed(firstToken) {
  const start = performance.now();
  const finish = await firstToken();
  const elapsed = performance.now() - start;
  await finish();
  return elapsed;
}

export async function benchBridges() {
  const rows = [];
  for (const [path, program, model] of [['p', 'claude', 'claude-sonnet-5'], ['codex', 'codex', 'default'], ['kimi', 'kimi', 'default']]) {
    const scripted = await startScriptedModel();
    const env = cliEnvironment(scripted.url);
    const server = Object.assign(await startBinary('release', { ...env, KIMI_OWNER_PASSWORD: PASSWORD }), { home: env.HOME });
    const owner = await ownerOf(server);
    let jobs = 0;
    const bridged = async () => {
      const response = await owner.call(path, { turn: { job: `bench-${++jobs}`, thread: 'bench', model, prompt: { system: 'Be kind.', turns: [{ text: 'hello' }] } } });
      const reader = response.body.getReader();
      while (!Buffer.from((await reader.read()).value).includes('"Text"'));
      return async () => {
        while (!(await reader.read()).done);
      };
    };

    const release = scripted.hold('One ', 'moment');
    const finish = await bridged();
    const launch = { ...launchOf(server), cwd: `${server.data}/bridges/${program}/room` };
    // Codex's launcher replaces itself, and Kimi Code renames its process.
    if (path === 'codex') launch.words[0] = env.CODEX_BIN;
    if (path === 'kimi') launch.words = [env.KIMI_CODE_BIN, 'acp'];
    release();
    await finish();

    const [cleanups, direct, through] = [[], [], []];
    const byHand = await BY_HAND[path](launch, cleanups);
    for (let pair = 0; pair < PAIRS; pair++) {
      direct.push(await timed(byHand));
      through.push(await timed(bridged));
    }
    cleanups.forEach((cleanup) => cleanup());
    await timed(bridged);
    const footprint = () => `${(residentBytes(server.pid) / 1e6).toFixed(1)} MB, ${processesIn(env.HOME).length}`;
    const before = footprint();
    for (let turn = 0; turn < TURNS; turn++) await timed(bridged);
    rows.push([program, median(direct), median(through), median(through.map((ms, index) => ms - direct[index])), before, footprint()]);
    await server.close();
    scripted.close();
    rmSync(env.HOME, { recursive: true, force: true, maxRetries: 5 });
  }
  printTable('Bridges: first token in ms, and the server’s memory and processes', ['CLI', 'by hand', 'bridged', 'added', 'before', `after ${TURNS} turns`], rows);
}
