import { expect, test } from '../support/test.mjs';

test('names, pronouns, persona and scenario save as they are typed, and the model is sent the preview', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.open('/settings');
  await house.part('companion-name').fill('Vesper');
  await house.part('user-name').fill('阿岚');
  await page.getByLabel('Their pronouns').fill('they');
  await house.link('Write their character').click();
  await house.part('persona').fill('{{char}} loves {{ User }}. {{scenario}}');
  await house.part('scenario').pressSequentially('Rain on {{char}}’s roof.');
  await expect(house.part('prompt-preview')).toContainText('Vesper loves 阿岚. Rain on Vesper’s roof.\n\nPronouns for Vesper: they.');
  await expect(house.alert).toHaveCount(0);
  const preview = await house.part('prompt-preview').textContent();
  await house.open('/chat');
  await house.talk('hello');
  expect(mock.requests[0].messages[0]).toEqual({ role: 'system', content: preview });
});

test('text typed just before a reload is kept', async ({ house }) => {
  await house.open('/backstage/character');
  await house.part('persona').fill('at the last moment');
  await house.reload();
  await expect(house.part('persona')).toHaveValue('at the last moment');
});

test('a text that cannot be saved stays in its field', async ({ house }) => {
  await house.open('/backstage/character');
  const mend = await house.breakStore('put');
  await house.part('persona').fill('precious');
  await expect(house.alert).toContainText('could not be saved');
  await expect(house.part('persona')).toHaveValue('precious');
  await mend();
  await house.part('persona').pressSequentially('!');
  await expect(house.part('prompt-preview')).toContainText('precious!');
});

test('two tabs that edit one text at once keep both versions', async ({ house }) => {
  await house.open('/backstage/character');
  const other = await house.anotherTab('/backstage/character');
  const mend = await other.breakStore('put');
  await other.part('persona').fill('from the second tab');
  await other.button('Dismiss').click();
  await house.part('persona').fill('from the first tab');
  await expect(other.part('prompt-preview')).toContainText('from the first tab');
  await mend();
  await other.part('persona').pressSequentially('!');
  await expect(house.part('persona')).toHaveValue('from the second tab!');
  await expect(house.alert).toContainText('from the first tab');
  await house.button('Use that one').click();
  await expect(other.part('persona')).toHaveValue('from the first tab');
  await expect(other.alert).toHaveCount(0);
});

test('a portrait is kept, and can be taken away', async ({ house, page }) => {
  await house.open('/settings');
  await house.button('Your portrait').click();
  await house.part('picture-file').setInputFiles(await house.picture(2000, 1000));
  await expect(page.getByRole('dialog')).toBeHidden();
  await house.open('/room');
  await expect(page.locator('main img')).toHaveJSProperty('naturalWidth', 512);
  await house.open('/settings');
  await house.button('Your portrait').click();
  await house.button('No picture').click();
  await expect(page.locator('main img')).toHaveCount(0);
});

test('presets fill the endpoint and the format', async ({ house, page }) => {
  await house.open('/settings');
  await house.part('profile-add').click();
  await expect(page.getByRole('group', { name: 'Providers' }).getByRole('button')).toHaveText(['OpenAI', 'Anthropic', 'OpenRouter', 'DeepSeek', 'Moonshot', 'Gemini', 'Ollama', 'llama.cpp']);
  await page.getByRole('group', { name: 'Providers' }).getByText('Anthropic').click();
  await expect(house.part('profile-endpoint')).toHaveValue('https://api.anthropic.com');
  await expect(page.getByRole('group', { name: 'Format' }).getByText('Anthropic')).toHaveAttribute('aria-pressed', 'true');
});

test('only what was set is sent, a key is optional, and a doubtful number is questioned', async ({ house, page, mock }) => {
  await house.open('/settings');
  await house.fillProfile({ key: '', more: { Temperature: '1,250', 'Longest reply': '２k' } });
  await house.part('profile-save').click();
  await expect(house.alert).toContainText('“1,250” is not a number');
  await page.getByLabel('Temperature').fill('0,7');
  await house.saveProfile();
  await house.link('Go and talk').click();
  await expect(house.part('model')).toBeAttached();
  await house.talk('hello');
  expect(mock.requests[0].json).toMatchObject({ temperature: 0.7, max_tokens: 2000 });
  expect(mock.requests[0].json).not.toHaveProperty('top_p');
  expect(mock.requests[0].headers).not.toHaveProperty('authorization');
});

test('a key does not follow its profile to another origin', async ({ house, mock }) => {
  await house.moveIn({ endpoint: 'https://elsewhere.test/v1' });
  await house.open('/settings');
  await house.part('profile-edit').click();
  await expect(house.part('profile-key')).toHaveValue('test-key');
  await house.part('profile-endpoint').fill(mock.url);
  await expect(house.part('profile-key')).toHaveValue('');
  await house.saveProfile();
  await house.open('/chat');
  await house.talk('hello');
  expect(mock.requests[0].headers).not.toHaveProperty('authorization');
});

test('a removed profile comes back with its key', async ({ house, mock }) => {
  await house.moveIn();
  await house.open('/settings');
  await house.button('Remove').click();
  await expect(house.part('profile')).toHaveCount(0);
  await house.button('Undo').click();
  await expect(house.part('profile')).toHaveCount(1);
  await house.open('/chat');
  await house.talk('hello');
  expect(mock.requests[0].headers.authorization).toBe('Bearer test-key');
});

test('testing a connection reports a refused key', async ({ house }) => {
  await house.open('/settings');
  await house.fillProfile({ models: 'http-401' });
  await house.button('Test connection').click();
  await expect(house.alert).toContainText('The key was refused');
});

test('the architecture page names where things really go', async ({ house, mock, baseURL }) => {
  await house.open('/backstage/architecture');
  await expect(house.part('destination')).toContainText(['IndexedDB', baseURL]);
  await expect(house.part('destination')).toHaveCount(2);
  await house.moveIn();
  await house.open('/backstage/architecture');
  await expect(house.part('destination').nth(2)).toContainText(mock.origin);
});
