import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { toImages } from '../../../src/context/images.js';

function createPng(width, padding = 0) {
  const header = Buffer.from('89504e470d0a1a0a0000000d494844520000000000000001', 'hex');
  header.writeUInt32BE(width, 16);
  return Buffer.concat([header, Buffer.alloc(padding), Buffer.from('IEND')]);
}
const gif = Buffer.from('474946383961010001000000002c000000000100010000020144003b', 'hex');
const jpeg = Buffer.from('ffd8ffc0000b080001000101011100ffd9', 'hex');
const webp = Buffer.from('524946461a000000574542505650384c0d0000002f00000010071011118888fe0700', 'hex');
const convertFiles = (...buffers) =>
  toImages(buffers.map((bytes, n) => ({ url: `https://h/${n}.png?jwt=signed`, bytes })));

test('detects media types from content, deduplicates images and strips URL signatures', () => {
  const { images, notes } = convertFiles(createPng(1), gif, jpeg, webp, gif);
  expect(images.map((image) => image.mediaType)).toEqual(['image/png', 'image/gif', 'image/jpeg', 'image/webp']);
  expect(images[1]).toMatchObject({ filename: '1.png', url: 'https://h/1.png', data: gif.toString('base64') });
  expect(notes).toEqual([]);
});

test.each([
  [Buffer.from('<html>Sign in</html>'), 'it is not a PNG, JPEG, GIF or WebP image'],
  [createPng(1, 50).subarray(0, 40), 'it is damaged'],
  [createPng(0), 'it is damaged'],
  [createPng(8001), 'a side is longer than 8000 pixels'],
  [createPng(1, 3_750_000), 'it is larger than 3.75 MB'],
])('drops an invalid image with a note and returns the valid one (%#)', (bytes, error) => {
  const { images, notes } = convertFiles(bytes, gif);
  expect(images).toHaveLength(1);
  expect(notes).toEqual([`Left out the attachment https://h/0.png: ${error}.`]);
});

test('enforces the limits of 20 images and 12 MB', () => {
  const overCountLimit = convertFiles(...Array.from({ length: 21 }, (_, n) => createPng(n + 1)));
  expect([overCountLimit.images.length, overCountLimit.notes.length]).toEqual([20, 1]);
  const overSizeLimit = convertFiles(...[1, 2, 3, 4].map((width) => createPng(width, 3_500_000)));
  expect([overSizeLimit.images.length, overSizeLimit.notes.length]).toEqual([3, 1]);
});

test('a corrupted file yields exactly one image or note', () => {
  const header = fc.constantFrom(createPng(1), gif, jpeg, webp, Buffer.from('000000186674797061766966', 'hex'));
  fc.assert(
    fc.property(header, fc.nat(34), fc.uint8Array({ maxLength: 40 }), (bytes, length, tail) => {
      const { images, notes } = convertFiles(Buffer.concat([bytes.subarray(0, length), tail]));
      expect(images.length + notes.length).toBe(1);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
