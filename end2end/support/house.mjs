// What a person does in the house, through its own controls.
import { expect } from '@playwright/test';
import { generateHistory, toSillyTavernRows } from './history.mjs';
import { PASSWORD } from './servers.mjs';

export class House {
  /** `origin` is needed only where the page has no base address. */
  constructor(page, mock, origin = '') {
    Object.assign(this, { page, mock, origin });
    this.messages = page.getByTestId('message');
    this.composer = page.getByTestId('composer');
    this.alert = page.getByRole('alert');
  }

  /** By its `data-testid`. */
  part(handle) {
    return this.page.getByTestId(handle);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  link(name) {
    return this.page.getByRole('link', { name, exact: true });
  }

  async open(path) {
    await this.page.goto(this.origin + path);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  ready() {
    return this.page.locator('html[data-ready]').waitFor({ state: 'attached' });
  }

  async anotherTab(path) {
    const tab = new House(await this.page.context().newPage(), this.mock, this.origin);
    await tab.open(path);
    return tab;
  }

  async signIn() {
    await this.open('/backstage/login');
    await this.part('password').fill(PASSWORD);
    await this.part('sign-in').click();
    await expect(this.part('signed-in')).toBeVisible();
  }

  async signInAndSync() {
    await this.signIn();
    await this.button('My server too').click();
    await this.synced();
  }

  synced() {
    return expect(this.part('sync-status')).toHaveText('Synced', { timeout: 30_000 });
  }

  /** Presses a button, and resolves to the path of the file that it saves. */
  async download(name) {
    const [saved] = await Promise.all([this.page.waitForEvent('download', { timeout: 120_000 }), this.button(name).click()]);
    const file = `${await saved.path()}-${saved.suggestedFilename()}`;
    await saved.saveAs(file);
    return file;
  }

  async chooseBackup(file) {
    await this.open('/backstage/ops');
    await this.part('import-file').setInputFiles(file);
  }

  async restore(file) {
    await this.chooseBackup(file);
    await this.part('import-confirm').click();
    await expect(this.part('import-report')).toBeVisible();
  }

  /** `more` fills the fields under "Name, limits and prices", by label. */
  async fillProfile({ endpoint = this.mock.url, key = 'test-key', models = 'quick', more } = {}) {
    await this.part('profile-add').click();
    await this.part('profile-endpoint').fill(endpoint);
    await this.part('profile-key').fill(key);
    await this.part('profile-models').fill(models);
    if (more) await this.page.getByText('Name, limits and prices').click();
    for (const [label, value] of Object.entries(more ?? {})) await this.page.getByLabel(label).fill(value);
  }

  async saveProfile() {
    await this.part('profile-save').click();
    await expect(this.part('profile-saved')).toBeVisible();
  }

  /** Sets up a model, imports `history` if there is one, and opens the chat. */
  async moveIn(profile, history) {
    await this.open('/backstage/settings');
    await this.fillProfile(profile);
    await this.saveProfile();
    if (history) await this.importRows(toSillyTavernRows(Array.isArray(history) ? history : generateHistory(history)));
    await this.open('/chat');
  }

  async chooseImport(text, name = 'Old friend.jsonl') {
    await this.open('/backstage/ops');
    await this.part('import-file').setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
  }

  async importRows(rows, name) {
    await this.chooseImport(rows.map((row) => JSON.stringify(row)).join('\n'), name);
    await this.part('import-confirm').click();
    await expect(this.part('import-report')).toBeVisible({ timeout: 100_000 });
  }

  async send(text) {
    await this.composer.fill(text);
    await this.part('send').click();
  }

  /** Sends, and waits until the reply is stored. */
  async talk(text) {
    const count = this.mock.requests.length;
    await this.send(text);
    await expect.poll(() => this.mock.requests.length).toBeGreaterThan(count);
    await this.idle();
  }

  async idle() {
    await expect(this.part('stop')).toBeHidden();
    await expect(this.part('incoming')).toBeHidden();
  }

  /** Expects exactly these messages on the path. */
  shows(...texts) {
    return expect(this.messages.locator('.words')).toHaveText(texts);
  }

  act(index, handle) {
    return this.messages.nth(index).getByTestId(handle).click();
  }

  /** The latest request's turns, without the system prompt, what was recalled and the clock. */
  lastSent() {
    return this.mock.requests.at(-1).messages.slice(1).map(({ role, content }) => `${role}: ${content.replace(/\n\n(<recalled>[^]*<\/recalled>\n)?\[.*\]$/, '')}`);
  }

  /** What rode with the latest request's newest turn. */
  lastRecalled() {
    return /<recalled>([^]*)<\/recalled>/.exec(this.mock.requests.at(-1).messages.at(-1).content)?.[1] ?? '';
  }

  async newWindow() {
    await this.part('more').click();
    await this.part('new-window').click();
    await this.shows();
  }

  /** Writes an approved memory. `more` fills its other fields, by label. */
  async remember(text, { isPinned, ...more } = {}) {
    await this.open('/room/memory-review');
    await this.button('Write a memory').click();
    await this.fill({ 'What to remember': text, ...more });
    if (isPinned) await this.page.getByRole('switch', { name: 'Pin it' }).click();
    await this.button('Done').click();
    await this.part('memory').filter({ hasText: text }).getByRole('button', { name: 'Approve' }).click();
    await expect(this.part('memory')).toHaveCount(0);
  }

  /** Fills the fields of the topmost dialog, by label. */
  async fill(fields) {
    for (const [label, value] of Object.entries(fields)) await this.page.getByRole('dialog').last().getByLabel(label, { exact: true }).fill(value);
  }

  /** Each key and row of one IndexedDB store. A blob is in base64. */
  rows(table) {
    return this.page.evaluate(async (name) => {
      const result = (request) => new Promise((done) => request.addEventListener('success', () => done(request.result)));
      const database = await result(indexedDB.open('kimi-room'));
      const store = database.transaction(name).objectStore(name);
      const [keys, rows] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      database.close();
      return rows.map((row, index) => [keys[index], name === 'blobs' ? btoa(String.fromCharCode(...new Uint8Array(row))) : row]);
    }, table);
  }

  /** The rows of one IndexedDB store, as text. */
  async stored(table) {
    return (await this.rows(table)).map(([, row]) => row.body).join('\n');
  }

  /** Makes one method of IndexedDB throw, until the returned function is called. */
  async breakStore(method) {
    await this.page.evaluate((name) => {
      window.unbroken = IDBObjectStore.prototype[name];
      IDBObjectStore.prototype[name] = () => {
        throw new DOMException('the disk says no', 'UnknownError');
      };
    }, method);
    return () => this.page.evaluate((name) => void (IDBObjectStore.prototype[name] = window.unbroken), method);
  }

  /** A picture made in the page, as a file to upload. */
  async picture(width, height, type = 'image/png', colour = 'teal') {
    const url = await this.page.evaluate(([w, h, kind, fill]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: w, height: h });
      Object.assign(canvas.getContext('2d'), { fillStyle: fill }).fillRect(0, 0, w, h);
      return canvas.toDataURL(kind);
    }, [width, height, type, colour]);
    return { name: `picture.${type.slice(6)}`, mimeType: type, buffer: Buffer.from(url.split(',')[1], 'base64') };
  }

  /** Drags a finger sideways from the middle of an element. */
  async swipe(locator, across) {
    const box = await locator.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const cdp = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    for (const share of [0.25, 0.5, 1]) await touch('touchMove', { x: x + across * share, y });
    await touch('touchEnd');
  }
}
