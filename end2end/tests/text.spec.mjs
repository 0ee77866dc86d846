import { PHONE, expect, test } from '../support/test.mjs';

test('Markdown is right for Chinese, and the same streamed as stored', async ({ house, mock }) => {
  await house.moveIn();
  const text = '**记得：**带伞\n\n她说**“晚安”**就睡了\n\n好呀~明天见~ 3~5天，7~9点 ~~不对~~\n\nTea is $4 and **cake** is $6.\n\n- a\n\n- b\n\n> quote\n\n```js\nlet a;\n\nlet b;\n```\n\n| x | y |\n|---|--:|\n| 1 | 2 |\n\nEND';
  const held = mock.hold();
  await house.send('show me');
  const reply = await held;
  for (const piece of text.match(/[^]{1,9}/g)) {
    reply.text(piece);
    await new Promise((done) => setTimeout(done, 100));
  }
  await expect(house.part('incoming')).toContainText('END');
  const streamed = await house.part('incoming').locator('.prose').innerHTML();
  reply.finish();
  await house.idle();
  const prose = house.messages.last().locator('.prose');
  expect(await prose.innerHTML()).toBe(streamed);
  await expect(prose.locator('strong')).toHaveText(['记得：', '“晚安”', 'cake']);
  await expect(prose.locator('del')).toHaveText(['不对']);
  await expect(prose).toContainText('好呀~明天见~ 3~5天，7~9点');
  await expect(prose).toContainText('Tea is $4 and cake is $6.');
  await expect(prose.locator('li, blockquote, pre, td')).toHaveText(['a', 'b', 'quote', 'let a; let b;', '1', '2']);
});

test('nothing in a reply is run or fetched', async ({ house, mock }) => {
  await house.moveIn({ models: 'markup' });
  await house.talk('hello');
  await expect(house.messages.last()).toContainText('<script>fetch(');
  await expect(house.messages.last().locator('script, img, iframe, [style]')).toHaveCount(0);
  await house.reload();
  expect(mock.beacons).toEqual([]);
});

test('the page’s policy would stop markup even if some got in', async ({ house, page, mock, expectedErrors }) => {
  expectedErrors.push(/Content Security Policy/);
  await house.open('/chat');
  const violated = await page.evaluate((origin) => {
    const directives = new Set();
    document.body.append(document.createRange().createContextualFragment(`<script>window.ran = 1</script><img src="${origin}/beacon/a"><p style="color:red">`));
    return new Promise((done) => addEventListener('securitypolicyviolation', (event) => directives.add(event.effectiveDirective).size === 3 && done([...directives].sort())));
  }, mock.origin);
  expect(violated).toEqual(['img-src', 'script-src-elem', 'style-src-attr']);
  expect(mock.beacons).toEqual([]);
});

async function confirmCandidates(field) {
  await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await field.dispatchEvent('keydown', { key: 'Enter', isComposing: false, keyCode: 229 });
}

test('the Enter that confirms an input method’s candidate never sends, in any field', async ({ house, page, mock }) => {
  await house.moveIn();
  await house.composer.fill('你好');
  await confirmCandidates(house.composer);
  await house.composer.press('Shift+Enter');
  await house.composer.pressSequentially('吗');
  expect(mock.requests).toHaveLength(0);
  await house.composer.press('Enter');
  await house.shows('你好吗', 're: 你好');

  await house.part('title').click();
  await house.part('rename').fill('问');
  await confirmCandidates(house.part('rename'));
  await house.part('rename').pressSequentially('候');
  await house.part('rename').press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(house.part('title')).toContainText('问候');
});

test('a 100,000-character message is stored and shown whole', async ({ house }) => {
  const long = `${'月色真美，and so it goes. '.repeat(5000)}FIN`;
  await house.moveIn({}, [{ role: 'assistant', content: long, time: '2026-01-01T00:00:00Z' }]);
  expect(await house.messages.locator('.words').textContent()).toBe(long);
  await expect(house.part('regenerate')).toBeInViewport();
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('wide tables and code scroll inside their bubbles', async ({ house, mock }) => {
    await house.moveIn();
    mock.next((reply) => reply.text(`${'| Description '.repeat(7)}\n${'|---'.repeat(7)}\n${'| cell '.repeat(7)}\n\n\`\`\`\n${'long '.repeat(60)}\n\`\`\``).finish());
    await house.talk('show me');
    for (const wide of ['table', 'pre']) {
      const [right, scrolled] = await house.messages.locator(wide).evaluate((block) => ((block.scrollLeft = 50), [block.getBoundingClientRect().right, block.scrollLeft]));
      expect([right < 390, scrolled], wide).toEqual([true, 50]);
    }
  });

  test('the composer clears the home bar, and sits just above the keyboard', async ({ house, page }) => {
    await house.moveIn({}, 30);
    const cdp = await page.context().newCDPSession(page);
    await cdp.send('Emulation.setSafeAreaInsetsOverride', { insets: { bottom: 34 } });
    const foot = async () => Math.round(await house.part('send').evaluate((button) => button.getBoundingClientRect().bottom));
    await expect.poll(foot).toBe(844 - 34 - 10);
    // As iOS does it: the visual viewport shrinks and the page does not.
    await page.evaluate(() => {
      Object.defineProperty(visualViewport, 'height', { value: 430 });
      visualViewport.dispatchEvent(new Event('resize'));
    });
    await expect.poll(foot).toBe(430 - 10);
    await expect(page.getByText('ENDOFHISTORY')).toBeInViewport();
  });
});
