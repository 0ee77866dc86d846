import { expect, test } from '../support/test.mjs';

/** A JPEG's EXIF block that says "turn me a quarter", followed by where it was taken. */
function withExif(jpeg) {
  const tiff = Buffer.from('4d4d002a000000080001011200030000000100060000' + '00000000', 'hex');
  const body = Buffer.concat([Buffer.from('Exif\0\0'), tiff, Buffer.from('GPS 31.2304N 121.4737E')]);
  const header = Buffer.of(0xff, 0xe1, 0, body.length + 2);
  return { ...jpeg, buffer: Buffer.concat([jpeg.buffer.subarray(0, 2), header, body, jpeg.buffer.subarray(2)]) };
}

const sentPictures = (request) => request.messages.flatMap(({ content }) => (Array.isArray(content) ? content : [])).filter(({ image_url }) => image_url);

test('a photo is turned upright, scaled, stripped of its location, stored, and shown to the model', async ({ house, mock }) => {
  await house.moveIn();
  await house.part('attach').setInputFiles(withExif(await house.picture(3200, 1600, 'image/jpeg')));
  await expect(house.part('attachment')).toBeVisible();
  await house.reload();
  await expect(house.part('attachment')).toBeVisible();
  await house.talk('look');
  const bytes = Buffer.from(sentPictures(mock.requests[0])[0].image_url.url.replace('data:image/jpeg;base64,', ''), 'base64');
  expect([bytes.toString('hex', 0, 2), bytes.includes('GPS'), bytes.includes('Exif')]).toEqual(['ffd8', false, false]);
  await house.reload();
  await expect(house.messages.locator('img')).toHaveAttribute('src', /^blob:/);
  await expect.poll(() => house.messages.locator('img').evaluate((image) => [image.naturalWidth, image.naturalHeight])).toEqual([800, 1600]);
});

test('pictures can be pasted and dropped, and what is not one is refused by name', async ({ house, page }) => {
  await house.moveIn();
  const deliver = async (kind, { buffer, name, mimeType }) =>
    house.composer.evaluate((area, [event, bytes, fileName, type]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], fileName, { type }));
      area.dispatchEvent(event === 'paste' ? new ClipboardEvent(event, { clipboardData: data, bubbles: true }) : new DragEvent(event, { dataTransfer: data, bubbles: true }));
    }, [kind, [...buffer], name, mimeType]);
  await deliver('paste', await house.picture(20, 20));
  await deliver('drop', await house.picture(30, 30));
  await expect(house.part('attachment')).toHaveCount(2);
  await deliver('drop', { buffer: Buffer.from('words'), name: 'notes.txt', mimeType: 'text/plain' });
  await expect(house.alert).toContainText('“notes.txt” is not a picture');
  await page.getByRole('button', { name: 'Remove this picture' }).first().click();
  await expect(house.part('attachment')).toHaveCount(1);
});

test('a model that refuses pictures can be sent the words alone', async ({ house, mock }) => {
  await house.moveIn();
  await house.part('attach').setInputFiles(await house.picture(20, 20));
  await expect(house.part('attachment')).toBeVisible();
  mock.next((reply) => reply.refuse(400, 'image_url is not supported'));
  await house.talk('look');
  await house.button('Send without pictures').click();
  await house.shows('look', 're: look');
  await house.talk('and now');
  expect(mock.requests.map((request) => sentPictures(request).length)).toEqual([1, 0, 0]);
  expect(house.lastSent()[0]).toContain('A picture, which you cannot see');
});
