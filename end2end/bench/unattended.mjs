// MCP, the loop and the harness installer, on usual inputs and on ten times those.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { proseWriter } from '../support/history.mjs';
import { overHttp, overStdio } from '../support/mcp.mjs';
import { startMockModel } from '../support/mock-model.mjs';
import { ownerOf } from '../support/owner-client.mjs';
import { BINARIES, PASSWORD, startBinary } from '../support/servers.mjs';
import { seconds, serverWith } from './keeping.mjs';
import { median, printTable } from './table.mjs';

const say = proseWriter(11);
const millis = async (work) => (await seconds(work)) * 1000;
const resident = ({ pid }) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1000;
const cpuMs = ({ pid }) => readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).reduce((sum, ticks) => sum + ticks * 10, 0);
const CALLS = {
  recall: () => ({ query: say(30, 0) }),
  today: () => ({}),
  remember: () => ({ text: say(80, 0) }),
  write_paper: () => ({ genre: 'extra', title: 'News', parts: { report: say(300, 0) } }),
};

async function toolTimes(connect) {
  let client;
  const row = [await millis(async () => (client = await connect()).use('today'))];
  for (const [name, input] of Object.entries(CALLS)) {
    const times = [];
    while (times.length < 21) times.push(await millis(() => client.use(name, input())));
    row.push(median(times));
  }
  await client.close();
  return row;
}

async function benchLoop() {
  const [mock, tools, servers] = [await startMockModel(0), [], []];
  for (const messages of [5000, 50_000]) {
    const filled = await serverWith(messages);
    const token = filled.run('token').stdout.trim();
    tools.push([messages, 'HTTP', ...(await toolTimes(() => overHttp(filled, token)))], [messages, 'stdio', ...(await toolTimes(() => overStdio(filled)))]);
    const { call } = await ownerOf(filled);
    const changes = [{ id: '1'.padStart(24, '0'), collection: 'loop', record: 'terms', fields: { is_on: true } }];
    await call('sync/append', { runs: [{ after: { replica: 'phone', position: 0, change: '' }, changes }] });
    await filled.stop();
    const server = await filled.again({ KIMI_OWNER_PASSWORD: PASSWORD, GATEWAY_URL: mock.url, GATEWAY_MODELS: 'quick' });
    const owner = await ownerOf(server);
    const toModel = await millis(() => Promise.all([mock.hold().then((reply) => reply.text('Hello.').finish()), owner.call('loop/run', { reason: 'asked' })]));
    servers.push([server, [messages, toModel, resident(server)]]);
  }
  // It lets go of the index at the first look after two idle minutes.
  await sleep(185_000);
  const before = servers.map(([server]) => cpuMs(server));
  await sleep(60_000);
  printTable('MCP, ms', ['messages', 'over', 'connect and first call', ...Object.keys(CALLS)], tools);
  const rows = servers.map(([server, row], index) => [...row, resident(server), cpuMs(server) - before[index]]);
  printTable('The loop', ['messages', 'run now to the model, ms', 'MB in a run', 'MB idle', 'idle CPU, ms a minute'], rows);
  await Promise.all(servers.map(([server]) => server.close()));
  mock.close();
}

async function benchHarness() {
  const rows = [];
  for (const skills of [20, 200, 2000]) {
    const { folder, close } = await startBinary('release');
    for (let index = 0; index < skills; index++) {
      mkdirSync(join(folder, `profile/skills/skill-${index}`), { recursive: true });
      writeFileSync(join(folder, `profile/skills/skill-${index}/SKILL.md`), `---\ndescription: ${JSON.stringify(say(150, 0))}\n---\n${say(4000, 0)}`);
    }
    writeFileSync(join(folder, 'profile/profile.yaml'), 'identity: {name: Me}');
    mkdirSync(join(folder, 'project/.git'), { recursive: true });
    const row = [skills];
    for (const command of ['install', 'verify', 'update', 'uninstall']) {
      row.push(await millis(() => {
        const { status, stderr } = spawnSync(BINARIES.release, `harness ${command} --harness kimi-code --project project --profile profile`.split(' '), { cwd: folder, env: { HOME: folder } });
        if (status !== 0) throw new Error(String(stderr));
      }));
    }
    rows.push(row);
    await close();
  }
  printTable('The harness installer, ms', ['skills', 'install', 'verify', 'update', 'uninstall'], rows);
}

export { benchHarness, benchLoop };
