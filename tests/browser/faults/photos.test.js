// What of a photo reaches the shop, through the stand-in for Chatwoot.
import { crc32 } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { startChatwoot } from '../../support/stand-in-chatwoot.js';
import { eventually } from '../widget-driver.js';
import { startShop } from '../widget-shop.js';
import { LONG, range } from './runs.js';

const PLACE = '52.5200 N 13.4050 E';
/** A TIFF directory whose one entry says "turn a quarter", and then the place. */
const EXIF = Buffer.concat([
  Buffer.from('4d4d002a000000080001011200030000000100060000' + '00000000', 'hex'),
  Buffer.from(`${PLACE} `),
]);

const number = (value, bytes) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');
const insert = (file, at, ...parts) => Buffer.concat([file.subarray(0, at), ...parts, file.subarray(at)]);

/** Puts `EXIF` where each format has it. */
const WITH_EXIF = {
  jpeg: (file) => insert(file, 2, number(0xffe1, 2), number(EXIF.length + 8, 2), Buffer.from('Exif\0\0'), EXIF),
  png(file) {
    const chunk = Buffer.concat([Buffer.from('eXIf'), EXIF]);
    return insert(file, 33, number(EXIF.length, 4), chunk, number(crc32(chunk), 4));
  },
  webp(file) {
    const longer = insert(file, file.length, Buffer.from('EXIF'), number(EXIF.length, 4).reverse(), EXIF);
    longer.writeUInt32LE(longer.length - 8, 4);
    return longer;
  },
};

let chatwoot;
beforeEach(async () => {
  chatwoot = await startChatwoot();
  return () => chatwoot.close();
});

async function openChat() {
  const tab = await (await startShop({ transport: chatwoot.settings })).visit();
  await tab.shopper.open();
  await tab.shopper.part('attach').waitFor();
  return { ...tab, picker: tab.shopper.root.locator('[type=file]') };
}

test('where it was taken stays on the device, and it stays upright', async () => {
  const { page, shopper, picker } = await openChat();
  const size = LONG ? [8000, 6000] : [40, 30];
  const files = [];
  for (const [kind, addExif] of Object.entries(WITH_EXIF)) {
    const mimeType = `image/${kind}`;
    const address = await page.evaluate(
      ([[width, height], type]) => {
        const canvas = Object.assign(document.createElement('canvas'), { width, height });
        canvas.getContext('2d').fillRect(0, 0, 20, 20);
        return canvas.toDataURL(type);
      },
      [kind === 'jpeg' ? size : [40, 30], mimeType],
    );
    files.push({ name: `riss.${kind}`, mimeType, buffer: addExif(Buffer.from(address.split(',')[1], 'base64')) });
  }
  await picker.setInputFiles(files);
  await shopper.button('riss.webp entfernen').waitFor();
  await shopper.button('Senden').click();
  await eventually(shopper.deliveries).toEqual(['Gesendet']);

  const arrived = [...chatwoot.desk.files.values()];
  expect(arrived.map(({ name, type, bytes }) => [name, type, bytes.includes(PLACE)])).toEqual(
    files.map(({ name, mimeType }) => [name, mimeType, false]),
  );
  const shape = await page.evaluate(async (base64) => {
    const { width, height } = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
    return width / height;
  }, arrived[0].bytes.toString('base64'));
  expect(shape).toBeCloseTo(3 / 4);

  await picker.setInputFiles({ name: 'kaputt.jpeg', mimeType: 'image/jpeg', buffer: files[0].buffer.subarray(0, 80) });
  await shopper.button('kaputt.jpeg entfernen').waitFor();
  await shopper.button('Senden').click();
  await eventually(shopper.deliveries).toEqual(['Gesendet', 'Der Shop konnte diese Nachricht nicht annehmen']);
});

test('a message takes 15 photos of up to 40 MB', async () => {
  const { shopper, picker } = await openChat();
  const choose = (sizes) =>
    picker.evaluate((input, sizes) => {
      const chosen = new DataTransfer();
      const megabyte = new Blob([new Uint8Array(1e6)]);
      for (const size of sizes) {
        const bytes = new Blob(Array(Math.ceil(size / 1e6)).fill(megabyte)).slice(0, size);
        chosen.items.add(new File([bytes], 'foto.png', { type: 'image/png' }));
      }
      input.files = chosen.files;
      input.dispatchEvent(new Event('change'));
    }, sizes);
  const objection = () => shopper.root.getByRole('alert').allInnerTexts();
  await choose([40e6 + 1, 4e9]);
  await eventually(objection).toEqual([expect.stringContaining('40 MB')]);
  const sizes = range(LONG ? 1000 : 16).map((index) => (LONG && index === 0 ? 40e6 : 1000));
  await choose(sizes);
  await eventually(objection).toEqual([expect.stringContaining('15')]);
  await shopper.button('Senden').click();
  await eventually(shopper.deliveries).toEqual(['Gesendet']);
  expect([...chatwoot.desk.files.values()].map(({ bytes }) => bytes.length)).toEqual(sizes.slice(0, 15));
});
