import { expect, test } from '../support/test.mjs';

/** Half a second of silence. */
function wave() {
  const bytes = Buffer.alloc(44 + 4000, 128);
  bytes.write('RIFF....WAVEfmt ');
  [[4, 4036], [16, 16], [20, 0x1_0001], [24, 8000], [28, 8000], [32, 0x8_0001], [40, 4000]].forEach(([at, value]) => bytes.writeUInt32LE(value, at));
  bytes.write('data', 36);
  return { name: 'hush.wav', mimeType: 'audio/wav', buffer: bytes };
}

test('the turntable plays threads, pasted talk and a transcribed screenshot', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.talk('Said here first');
  await house.open('/room/disc');
  await house.part('sleeve').click();
  await expect(house.part('transcript').locator('.words')).toHaveText(['Said here first', 're: Said here first']);
  await page.keyboard.press('Escape');

  await house.button('Paste a conversation').click();
  await house.fill({ Title: 'First goodnight' });
  await house.part('photo-file').setInputFiles(await house.picture(300, 600));
  mock.next((reply) => reply.text('me: 晚安\nthem: good night\nsleep well').finish());
  await house.button('Transcribe the screenshot').click();
  await expect(page.getByLabel('What was said')).toHaveValue(/sleep well/);
  expect(JSON.stringify(mock.requests.at(-1))).toContain('data:image/jpeg');
  await house.button('Done').click();
  await house.part('sleeve').filter({ hasText: 'First goodnight' }).click();
  await expect(house.part('transcript').locator('[data-by=companion] .words')).toHaveText('good night\nsleep well');
  await page.keyboard.press('Escape');
  for (const [button, title] of [['Shuffle', 'Said here first'], ['Later', 'First goodnight'], ['Earlier', 'Said here first']]) {
    await house.button(button).click();
    await expect(house.part('sleeve')).toContainText(title);
  }
  await page.getByRole('switch', { name: 'Show them all' }).click();
  await page.getByRole('button', { name: /^First goodnight/ }).click();
  await expect(house.part('sleeve')).toContainText('First goodnight');
});

test('a song’s file plays, and a service is contacted only after a tap', async ({ house, page }) => {
  const contacted = [];
  await page.route(/^https:/, (route) => (contacted.push(route.request().url()), route.fulfill({ contentType: 'text/html', body: 'player' })));
  await house.open('/playlist');
  await house.button('Add a song').click();
  await house.fill({ Title: 'Slow Ferry', Link: 'https://music.163.com/#/song?id=42', 'Tags, with commas between': 'rain，night' });
  await house.button('Them').click();
  await house.button('Done').click();
  await house.button('Add a song').click();
  await house.fill({ Title: 'Hush' });
  await house.part('audio-file').setInputFiles(wave());
  await expect(page.getByText('hush.wav')).toBeVisible();
  await house.button('Done').click();
  await house.button('rain').click();
  await expect(house.part('track')).toHaveText(['Slow Ferrychosen by Kimi']);
  await house.button('All').click();

  await page.getByRole('link', { name: /^Hush/ }).click();
  await page.locator('audio').evaluate((audio) => audio.play());
  await expect(page.getByRole('heading', { name: 'Slow Ferry' })).toBeVisible();
  expect(contacted).toEqual([]);
  await house.button('Load the player').click();
  await expect(page.frameLocator('iframe').getByText('player')).toBeVisible();
  expect(contacted).toEqual(['https://music.163.com/outchain/player?type=2&id=42&auto=0&height=66']);
});

test('journeys, real and imagined, fill the window, timeline, cabinet and map', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.open('/room/atlas');
  await house.button('Write a journey').click();
  await house.fill({ Place: 'Hobart', Day: '2020-05-01', 'Brought back': 'A shell', 'Latitude, longitude': '42.9°S 147.3°E' });
  await house.part('photo-file').setInputFiles(await house.picture(900, 600));
  await expect(house.button('Remove the picture')).toBeVisible();
  await house.button('Done').click();
  await house.button('The latch').click();
  await expect(house.button('The latch')).toHaveAttribute('aria-expanded', 'true');
  await expect(page.getByAltText('The view')).toHaveJSProperty('naturalWidth', 900);

  mock.next((reply) => reply.text('```json\n{"title": "Ys", "period": "Before the flood", "text": "Bells rang under us.", "souvenir": "A key", "position": ""}\n```').finish());
  await house.button('Imagine one together').click();
  await house.fill({ 'Where, and when?': 'a drowned city' });
  await house.button('Set out').click();
  await expect(house.part('journey')).toContainText('YsBefore the flood · imagined');
  for (const [way, button, place] of [['Timeline', /Hobart/, 'Hobart'], ['Cabinet', /A key/, 'Ys'], ['Map', /Hobart/, 'Hobart'], ['Map', /^Ys/, 'Ys']]) {
    await house.button(way).click();
    await page.getByRole('button', { name: button }).click();
    await expect(house.part('journey').getByRole('heading')).toHaveText(place);
  }
});
