// Whatever the server has acknowledged, it has.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, ownerOf, test } from '../support/owner.mjs';
import { Series } from '../support/series.mjs';

test('a server that is killed in mid-write 100 times keeps all that it acknowledged', async ({ serve }) => {
  test.slow();
  let server = await serve();
  const [{ call }, series] = [await ownerOf(server), new Series('phone')];
  for (let round = 0; round < 100; round++) {
    const acknowledged = series.position;
    const [head] = (await (await call('sync/state', { known: '' })).json()).heads;
    expect(head?.position ?? 0).toBeGreaterThanOrEqual(acknowledged);
    const writing = (async () => {
      while ((await series.append(call, 20).catch(() => null))?.ok);
    })();
    await sleep(5 + ((round * 7) % 30));
    await server.stop('SIGKILL');
    await writing;
    server = await server.again();
  }
  const { notes } = await server.exported();
  expect(series.position).toBeGreaterThan(500);
  expect(notes.slice(0, series.position).map(({ text }) => text)).toEqual(Array.from({ length: series.position }, (_, index) => series.textAt(index + 1)));
});

test('a disk that takes no more gives a clear message and loses nothing, and so does a picture over the limit', async ({ serve }) => {
  const server = await serve({}, { under: ['/bin/sh', '-c', 'trap "" XFSZ; ulimit -f 2000; exec "$@"', 'sh'] });
  const [{ call }, series] = [await ownerOf(server), new Series('phone')];
  let response;
  do response = await series.append(call, 50);
  while (response.ok);
  expect([series.position > 0, await response.text()]).toEqual([true, expect.stringContaining('the server’s disk is full')]);
  expect(await (await call('sync/put-blob', { data: Buffer.alloc(33 << 20).toString('base64') })).json()).toEqual({ Store: { TooLarge: { megabytes: 32 } } });

  await server.stop('SIGKILL');
  const roomy = await server.again();
  expect((await roomy.exported()).notes).toHaveLength(series.position);
  expect((await series.append(call, 50)).ok).toBe(true);
});

test('a picture of several megabytes reaches the server', async ({ serve }) => {
  const { call } = await ownerOf(await serve());
  expect((await call('sync/put-blob', { data: Buffer.alloc(9 << 20).toString('base64') })).status).toBe(200);
});
