// Opt-in, by `cargo xtask llama`: the same journey against a real llama-server.
import { spawn } from 'node:child_process';
import { newcomersJourney } from '../support/journey.mjs';
import { expect, test } from '../support/test.mjs';

const ORIGIN = 'http://127.0.0.1:4420';

test('a newcomer talks with a real model', async ({ house, expectedErrors }) => {
  const options = ['--model', process.env.LLAMA_MODEL, '--alias', 'smollm', '--port', '4420', '--api-key', 'a-newcomers-key', '--ctx-size', '1024', '--temp', '0'];
  const server = spawn(process.env.LLAMA_SERVER, options, { stdio: 'ignore' });
  try {
    await expect.poll(() => fetch(`${ORIGIN}/health`).then(({ ok }) => ok, () => false), { timeout: 60_000 }).toBe(true);
    console.log('It said:', await newcomersJourney(house, { endpoint: ORIGIN, model: 'smollm' }));

    expectedErrors.push(/status of (400|500).*4420/);
    await house.part('attach').setInputFiles(await house.picture(64, 64));
    await expect(house.part('attachment')).toBeVisible();
    await house.send('Look.');
    await expect(house.alert).toContainText('This model refused the pictures');
    await house.act(1, 'fork');
    await expect(house.messages).toHaveCount(2);
    await house.send('and then '.repeat(800));
    await expect(house.alert).toContainText('too long for this model');
  } finally {
    server.kill();
  }
});
