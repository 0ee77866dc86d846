// For tests that have a server of their own, with a password.
import { rmSync } from 'node:fs';
import { cliEnvironment } from './clis.mjs';
import { House } from './house.mjs';
import { startScriptedModel } from './scripted-model.mjs';
import { PASSWORD, startBinary } from './servers.mjs';
import { test as base, watchForErrors } from './test.mjs';

export { expect } from './test.mjs';
export { ownerOf } from './owner-client.mjs';

export const test = base.extend({
  serviceWorkers: 'block',
  /** Starts a server, and points `house` at it. */
  async serve({ house, page }, use) {
    const servers = [];
    const keep = (server) => {
      servers.push(server);
      const { again } = server;
      return Object.assign(server, { again: async (env) => keep(await again(env)) });
    };
    await use(async (env, { build = 'release', ...options } = {}) => {
      const server = keep(await startBinary(build, { KIMI_OWNER_PASSWORD: PASSWORD, ...env }, options));
      house.origin = server.url;
      return server;
    });
    for (const open of page.context().pages()) await open.goto('about:blank');
    await Promise.all(servers.map((server) => server.stop()));
    await Promise.all(servers.map((server) => server.close()));
  },
  /** Opens another browser profile on the server that `house` points at. */
  async anotherDevice({ browser, house, mock, expectedErrors, locale, timezoneId, viewport }, use) {
    const devices = [];
    await use(async () => {
      const context = await browser.newContext({ locale, timezoneId, viewport, serviceWorkers: 'block' });
      devices.push([context, watchForErrors(context, mock, expectedErrors)]);
      return new House(await context.newPage(), mock, house.origin);
    });
    for (const [context, expectNone] of devices) await context.close().then(expectNone);
  },
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async scripted({}, use) {
    const model = await startScriptedModel();
    model.env = cliEnvironment(model.url);
    await use(model);
    model.close();
    rmSync(model.env.HOME, { recursive: true, force: true, maxRetries: 5 });
  },
});
