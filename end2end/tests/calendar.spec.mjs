import { readFileSync } from 'node:fs';
import { expect, test } from '../support/test.mjs';

const day = (page, date) => page.locator(`[data-day="${date}"]`);

async function add(house, button, fields, choices = {}) {
  await house.button(button).click();
  await house.fill(fields);
  for (const [label, option] of Object.entries(choices)) await house.page.getByRole('combobox', { name: label }).selectOption({ label: option });
  await house.button('Done').click();
}

for (const [timezoneId, lastMinute, today, tomorrow] of [
  ['America/Los_Angeles', '2027-03-14T07:59:00Z', '2027-03-13', '2027-03-14'],
  ['Asia/Shanghai', '2027-02-05T15:59:00Z', '2027-02-05', '2027-02-06'],
  ['Pacific/Auckland', '2027-04-03T10:59:00Z', '2027-04-03', '2027-04-04'],
]) {
  test.describe(timezoneId, () => {
    test.use({ timezoneId });

    test('days and times hold across midnight and a clock change, and a reminder comes once', async ({ house, page }) => {
      await page.clock.install({ time: new Date(lastMinute) });
      await house.open('/room/calendar');
      await expect(day(page, today)).toHaveAttribute('data-today');
      await add(house, 'Add an event', { Title: 'Swim', Time: '09:00' }, { Repeats: 'Every day', Reminder: 'An hour before' });
      await page.clock.fastForward('02:00');
      await expect(day(page, tomorrow)).toHaveAttribute('data-today');
      await day(page, tomorrow).click();
      await expect(house.part('entry')).toHaveText(['09:00SwimEvery day']);

      await page.clock.setSystemTime(await page.evaluate((date) => new Date(`${date}T07:58`).getTime(), tomorrow));
      await page.clock.runFor(30_000);
      await expect(page.getByText('Reminder: ')).toBeHidden();
      await page.clock.runFor(150_000);
      // It looks every twenty seconds, counted from the end of its last look.
      await expect.poll(() => page.clock.runFor(20_000).then(() => page.getByText('Reminder: 09:00 · Swim').count())).toBe(1);
      await expect.poll(() => house.stored('local')).toMatch(/^\d{13} events/m);
      await house.reload();
      await page.clock.runFor(60_000);
      await expect(page.getByText('Reminder: ')).toBeHidden();
    });
  });
}

test('a day holds events, doses and flow, of which only the shared reach the companion', async ({ house, page, mock }) => {
  await page.clock.setSystemTime(new Date('2027-02-06T12:00:00Z'));
  await house.moveIn();
  await house.open('/room/calendar');
  await expect(house.part('leaf')).toContainText('Month 1, day 1');
  await expect(day(page, '2027-02-04')).toContainText('Start of Spring');
  await add(house, 'Add an event', { Title: 'Dentist', Time: '15:00', Place: 'Mill Lane' }, { Repeats: 'Every week' });
  await add(house, 'Add an event', { Title: 'Market', Time: '08:00' });
  await house.button('Medication').click();
  await house.fill({ Name: 'Ibuprofen', Unit: 'mg', Dose: '1,000' });
  await expect(house.alert).toContainText('thousands or decimals');
  await expect(house.button('Done')).toBeDisabled();
  await house.fill({ Dose: '２００' });
  await house.button('Done').click();
  await expect(house.part('entry')).toContainText(['Market', 'Dentist', 'Ibuprofen200 mg']);
  await house.button('Heavy').click();
  await expect(day(page, '2027-02-06')).toHaveAttribute('data-flow', '3');

  mock.next((reply) => reply.text('A full day.').finish());
  await house.button('Ask about this day').click();
  await expect(house.part('answer')).toHaveText('A full day.');
  await house.open('/chat');
  await house.talk('Do you remember my Ibuprofen?');
  expect(JSON.stringify(mock.requests)).not.toMatch(/200 mg|200\\nmg|Period/);
  expect(house.lastRecalled()).toContain('Event: 15:00 · Dentist · Mill Lane');

  await house.open('/room/calendar');
  await expect(house.part('answer')).toHaveText('A full day.');
  await page.getByText('Shared with your companion').click();
  for (const name of ['Medication', 'Calendar']) {
    await page.getByRole('switch', { name }).click();
    await expect(page.getByRole('switch', { name })).toHaveAttribute('aria-checked', String(name === 'Medication'));
  }
  await day(page, '2027-02-13').click();
  await house.part('entry').click();
  await house.button('Skip just this day').click();
  await expect(house.part('entry')).toHaveCount(0);
  expect(readFileSync(await house.download('Export as iCalendar'), 'utf8')).toMatch(/RRULE:FREQ=WEEKLY[^]*EXDATE:20270213T150000/);
  await house.button('The month before').click();
  await day(page, '2027-01-09').click();
  await house.button('Light').click();
  await expect(day(page, '2027-01-09')).toHaveAttribute('data-flow', '1');
  for (let months = 0; months < 2; months++) await house.button('The month after').click();
  await day(page, '2027-03-06').click();
  await expect(house.part('leaf')).toContainText('only an estimate');
  await house.open('/chat');
  await house.talk('hello');
  expect(house.lastRecalled()).toMatch(/^(?!.*(Dentist|Period)).*Took: Ibuprofen 200 mg/s);
});

test('nights are candles in any week, and make a report', async ({ house, page }) => {
  await house.open('/room/wellbeing');
  for (const [hours, bedtime] of [['7,5', '23:00'], ['6:30', '01:00']]) {
    await house.part('candle').last().click();
    await house.fill({ 'Hours slept': hours, Bedtime: bedtime });
    await house.button('Done').click();
    await expect(house.part('candle').last()).toContainText(hours === '7,5' ? '7.5' : '6.5');
    await house.button('The week before').click();
    await expect(house.part('candle').last()).toHaveAttribute('data-missing');
  }
  await page.reload();
  await expect(house.part('report')).toContainText('Average sleep7 h 00Usual bedtime00:00Bedtime varies by60 min');

  await add(house, 'Add a nap', { 'Hours slept': '1' });
  await expect(house.part('candle').last()).toContainText('8.5');
  await house.button('Show a sample household').click();
  await expect(house.button('Remove the sample')).toBeVisible();
  await house.reload();
  await expect(house.part('candle').last()).toContainText('8.5');
  await house.part('nap').click();
  await expect(page.getByLabel('Hours slept')).toHaveValue(/^(1:00|7:30)$/);
});

test('the garden, envelopes and cards are drawn from transactions, a currency at a time', async ({ house, page }) => {
  await house.open('/room/calendar/finance');
  await add(house, 'Add a transaction', { Amount: '1,234.50', Currency: 'eur', For: '=SUM(A1)', Category: 'Home', Card: 'Blue' });
  await add(house, 'Add a transaction', { Amount: '12,5', Currency: 'EUR', For: 'Tea', Category: 'Food', Card: 'Blue' });
  await house.button('Add a transaction').click();
  await house.fill({ For: 'Ramen', Category: 'Food', Currency: 'JPY' });
  await page.getByLabel('Amount').pressSequentially('90.5');
  await expect(house.alert).toContainText('more decimals');
  await page.keyboard.press('Escape');
  await expect(house.alert).toContainText('“Amount” was left as it was');
  await expect(house.part('transaction').filter({ hasText: 'Ramen' })).not.toContainText('90');
  await house.part('transaction').filter({ hasText: 'Ramen' }).click();
  await house.fill({ Currency: 'JPY', Amount: '９００' });
  await house.button('Done').click();
  await expect(house.part('beneath')).toHaveText('Out 1,247.00 EUROut 900 JPY');
  await expect(house.part('rose')).toHaveText(['Home1,234.50 EUR', 'Food12.50 EUR', 'Food900 JPY']);
  await house.part('rose').last().click();
  await expect(house.part('transaction')).toContainText(['Ramen']);

  await house.button('Envelopes').click();
  await add(house, 'Add an envelope', { Category: 'food', Currency: 'EUR', 'Budget for a month': '10' });
  await expect(house.part('envelope')).toContainText('12.50 of 10.00 EUR: over');
  await house.button('Cards').click();
  await expect(house.part('card').first()).toHaveText('Blue1,247.00 EUR');
  expect(readFileSync(await house.download('Export as CSV'), 'utf8')).toContain('"\'=SUM(A1)","spent",1234.50,"EUR"');
  await house.button('The month before').click();
  await expect(house.part('transaction')).toHaveCount(0);
});
