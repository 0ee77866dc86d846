import { PHONE, expect, test } from '../support/test.mjs';

const source = (house, part) => house.part(part).locator('img').getAttribute('src');

async function goRound(house, part, turn) {
  const seen = [];
  for (let step = 0; step < 8; step++) {
    seen.push(await source(house, part));
    await expect.poll(() => house.part(part).locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
    await turn();
    await expect(house.part(part).locator('img')).not.toHaveAttribute('src', seen.at(-1));
  }
  expect(await source(house, part)).toBe(seen[0]);
  return new Set(seen).size;
}

test.describe('in Shanghai, just after midnight', () => {
  test.use({ timezoneId: 'Asia/Shanghai' });

  test('the days, the Latin date and the person’s own words are shown', async ({ house, page }) => {
    await page.clock.setFixedTime(new Date('2027-01-01T16:30:00Z'));
    await house.open('/settings');
    await house.part('together-since').fill('2026-12-24');
    await page.getByLabel('The foyer’s line').fill('<b>Come in</b>');
    await page.getByLabel('A note on the door').fill('Soup is on the stove');
    await house.part('user-name').fill('Lan');
    await expect.poll(() => house.stored('records')).toContain('Lan');
    await house.open('/');
    await expect(house.part('days')).toHaveText('10');
    await expect(house.part('latin-date')).toHaveText('ante diem IV Nonas Ianuarias MMXXVII');
    await expect(house.part('foyer-line')).toHaveText('<b>Come in</b>');
    await expect(house.part('door-note')).toHaveText('Soup is on the stove');
    await expect(page.getByText('Lan', { exact: true })).toBeVisible();
    await expect(page.getByRole('link')).toHaveCount(1);
  });
});

for (const [timezoneId, season, litSide] of [['Europe/Rome', 'spring', 'right'], ['Australia/Sydney', 'autumn', 'left']]) {
  test.describe(timezoneId, () => {
    test.use({ timezoneId });

    test(`a first-quarter moon in April is lit on the ${litSide}, and it is ${season}`, async ({ house, page }) => {
      await page.clock.setFixedTime(new Date('2024-04-15T19:13:00Z'));
      await house.open('/');
      expect(await source(house, 'season')).toContain(season);
      await expect(house.part('moon')).toHaveAccessibleName('First quarter');
      const { x, y, width } = await house.part('moon').boundingBox();
      const isLit = (share) => page.evaluate((point) => document.elementFromPoint(...point).hasAttribute('clip-path'), [x + width * share, y + width / 2]);
      expect([await isLit(0.45), await isLit(0.55)]).toEqual([litSide === 'left', litSide === 'right']);
    });
  });
}

test('two seals give four renderings, and the keys go round eight windows and eight pairs of flowers', async ({ house, page }) => {
  await house.open('/');
  expect(await goRound(house, 'glass', () => page.keyboard.press('ArrowRight'))).toBe(8);
  await house.part('seal-layout').click();
  expect(await source(house, 'left')).toMatch(/night/);
  await house.part('seal-theme').click();
  await expect(house.part('centre').locator('img')).toHaveAttribute('src', /day/);
  expect(await goRound(house, 'right', () => page.keyboard.press('ArrowLeft'))).toBe(8);
  await house.part('seal-layout').click();
  await expect(house.part('glass').locator('img')).toHaveAttribute('src', /day/);
});

test('left alone the window changes daily, and the person’s own picture takes its turn', async ({ house, page }) => {
  await house.open('/settings');
  await house.button('Hang a picture of your own').click();
  await house.part('picture-file').setInputFiles(await house.picture(200, 300));
  await expect(house.button('Take it down')).toBeVisible();
  const seen = new Set();
  for (let day = 1; day <= 9; day++) {
    await page.clock.setFixedTime(new Date(2027, 0, day, 12));
    await house.open('/');
    seen.add(await house.part('glass').locator('img').getAttribute('alt'));
  }
  expect([seen.size, seen.has('Your own picture')]).toEqual([9, true]);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a swipe turns the window, and the choice outlasts a reload', async ({ house }) => {
    await house.open('/');
    const before = await source(house, 'glass');
    await house.swipe(house.part('glass'), -120);
    await expect(house.part('glass').locator('img')).not.toHaveAttribute('src', before);
    const after = await source(house, 'glass');
    await expect.poll(() => house.stored('records')).toContain('window_turned');
    await house.reload();
    expect(await source(house, 'glass')).toBe(after);
  });
});

test('it never scrolls and nothing overlaps, from a small phone to a desktop', async ({ house, page }) => {
  await house.open('/');
  for (const [width, height] of [[320, 568], [360, 640], [390, 844], [844, 390], [768, 1024], [1440, 900]]) {
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight])).toEqual([width, height]);
    const boxes = await Promise.all(['latin-date', 'glass', 'foyer-line', 'enter', 'seal-theme', 'seal-layout'].map((part) => house.part(part).boundingBox()));
    for (const [index, a] of boxes.entries()) {
      expect(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height, `part ${index} fits at ${width}`).toBe(true);
      const overlaps = (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      expect(boxes.slice(index + 1).filter(overlaps), `part ${index} at ${width}`).toEqual([]);
    }
  }
});

test('skipping the foyer lands in the room without painting it', async ({ house, page }) => {
  await house.open('/settings');
  await page.getByRole('switch', { name: 'Skip the foyer' }).click();
  await page.addInitScript(() => {
    const look = () => (document.querySelector('[data-testid=enter]')?.checkVisibility() ? sessionStorage.setItem('seen', 'foyer') : requestAnimationFrame(look));
    look();
  });
  await page.goto('/', { waitUntil: 'commit' });
  await expect(house.part('open-chat')).toBeVisible();
  expect(await page.evaluate(() => [location.pathname, sessionStorage.getItem('seen')])).toEqual(['/room', null]);
  await house.link('Foyer').click();
  await expect(house.part('enter')).toBeVisible();
});

test.describe('the weather', () => {
  test.use({ serviceWorkers: 'block' });

  test('is asked for only once there is a place, carries its credit, and is absent offline', async ({ house, page, context }) => {
    const asked = [];
    await context.route(/open-meteo\.com/, (route) => {
      const url = new URL(route.request().url());
      asked.push(url.searchParams.get('name') ?? url.search);
      const results = url.searchParams.get('name') === '杭州市' ? [{ name: '杭州', latitude: 30.29365, longitude: 120.16142, country: '中国' }] : undefined;
      return route.fulfill({ json: { results, current: { temperature_2m: 6.6, weather_code: 61, is_day: 0 } } });
    });
    await house.open('/');
    await house.open('/settings');
    expect(asked).toEqual([]);
    await house.part('place-search').fill('杭州');
    await house.button('Find it').click();
    await house.button('Choose').click();
    await expect.poll(() => house.stored('records')).toContain('杭州');
    await house.open('/');
    await expect(house.part('weather')).toContainText('7°C 杭州');
    await expect(page.getByRole('img', { name: 'Rain' })).toBeVisible();
    await expect(house.link('Open-Meteo')).toHaveAttribute('href', 'https://open-meteo.com/');
    expect(asked).toEqual(['杭州', '杭州市', expect.stringContaining('latitude=30.29&longitude=120.16&')]);

    await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: false }));
    await house.reload();
    await expect(house.part('weather').or(house.alert)).toHaveCount(0);
    expect(asked).toHaveLength(3);
  });
});
