// Measures the release build beside the floor, and beside any peers that are running, and prints the tables.
//   node run.mjs [--parts chat,bridges,keeping,recall,rooms,moving,loop,harness] [--only REGEX] [--sizes 100,1000] [--samples N] [--original URL] [--sillytavern URL] [--peer-sizes 100,1000]
import { execFileSync, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { inProject, startBinary } from '../support/servers.mjs';
import { benchBridges } from './bridges.mjs';
import { benchKeeping } from './keeping.mjs';
import { benchMoving } from './moving.mjs';
import { benchRecall } from './recall.mjs';
import { benchRooms } from './rooms.mjs';
import { benchHarness, benchLoop } from './unattended.mjs';

const text = (fallback) => ({ type: 'string', ...(fallback !== undefined && { default: fallback }) });
const { values: options } = parseArgs({
  options: { parts: text('chat,bridges,keeping,recall,rooms,moving,loop,harness'), only: text(''), samples: text('3'), sizes: text('100,1000,10000,50000'), 'peer-sizes': text('100,1000,10000'), original: text(), sillytavern: text() },
});
const here = (script) => fileURLToPath(new URL(script, import.meta.url));
const out = inProject('target/bench');
const FLOOR_PORT = '4403';
const COMPARED = `^(?=load|thread)(?=.*(${options.only}))`;

function measure(app, url, ...more) {
  execFileSync(process.execPath, [here('measure.mjs'), '--app', app, '--url', url, '--out', out, '--samples', options.samples, ...more], { stdio: ['ignore', process.stderr, 'inherit'] });
}

async function benchChat() {
  rmSync(out, { recursive: true, force: true });
  const ours = await startBinary('release');
  const floor = spawn(process.execPath, [here('floor-server.mjs'), FLOOR_PORT], { stdio: 'ignore' });
  try {
    measure('ours', ours.url, '--pid', String(ours.pid), '--only', options.only, '--sizes', options.sizes);
    measure('floor', `http://127.0.0.1:${FLOOR_PORT}`, '--only', COMPARED, '--sizes', '100');
    for (const peer of ['original', 'sillytavern'].filter((name) => options[name])) {
      measure(peer, options[peer], '--only', COMPARED, '--sizes', options['peer-sizes']);
    }
  } finally {
    floor.kill();
    await ours.close();
  }
  execFileSync(process.execPath, [here('report.mjs'), out], { stdio: 'inherit' });
}

const PARTS = { chat: benchChat, bridges: benchBridges, keeping: benchKeeping, recall: benchRecall, rooms: benchRooms, moving: benchMoving, loop: benchLoop, harness: benchHarness };
for (const part of options.parts.split(',')) await PARTS[part]();
