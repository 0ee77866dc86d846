// Every test gets a mock model, and fails on any panic, hydration error or console error in any of its pages.
import { test as base, expect } from '@playwright/test';
import { House } from './house.mjs';
import { startMockModel } from './mock-model.mjs';
import { startBinary } from './servers.mjs';

export { expect };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
export const ROOMS = ['memory-review', 'heartbeat', 'graph', 'keepsakes', 'study', 'study/reading', 'calendar', 'wellbeing', 'calendar/finance', 'disc', 'atlas', 'ephemera'].map((room) => `/room/${room}`).concat('/playlist', '/playlist/now-playing');
export const PAGES = ['/', '/room', '/chat', '/chat/history', '/backstage', '/backstage/settings', '/settings', '/backstage/character', '/backstage/bin', '/backstage/login', '/backstage/ops', '/backstage/loop', '/backstage/architecture', ...ROOMS];

/** Returns the check that there were none but the `expected`. */
export function watchForErrors(context, mock, expected) {
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error().stack || error.error().message));
  context.on('console', (message) => {
    const { url } = message.location();
    // The browser itself logs each failure that the mock model was told to produce.
    const isScripted = url.startsWith(mock.origin) && message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !isScripted) errors.push(`${message.text()} (${url})`);
  });
  return () => expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
}

const served = (build) => [
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async ({}, use) => {
    const server = await startBinary(build);
    await use(server);
    await server.close();
  },
  { scope: 'worker' },
];

export const test = base.extend({
  // `leptos.config.mjs` names a server that is running already.
  release: process.env.SERVED_AT ? [{ url: process.env.SERVED_AT }, { scope: 'worker' }] : served('release'),
  probes: served('probes'),
  baseURL: ({ release }, use) => use(release.url),

  // oxlint-disable-next-line no-empty-pattern -- as above
  async mock({}, use) {
    const mock = await startMockModel(0);
    await use(mock);
    mock.close();
  },

  house: ({ page, mock }, use) => use(new House(page, mock)),

  /** A test that provokes an error pushes a pattern for it. */
  expectedErrors: [
    async ({ context, mock }, use) => {
      const expected = [];
      const expectNone = watchForErrors(context, mock, expected);
      await use(expected);
      expectNone();
    },
    { auto: true },
  ],
});

/** Against the debug build, which has Leptos's own checks, rooms, and the store's conformance suite. */
export const probeTest = test.extend({ baseURL: ({ probes }, use) => use(probes.url) });
