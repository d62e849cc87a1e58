import { expect, test } from '@jest/globals';
import { createRedactor, MASK, redactDeep } from '../../../src/text/redact.js';

const SECRET = 'value-12345678';

test.each([
  ['nested arrays and objects', { list: [SECRET, { text: `a ${SECRET}` }, null], count: 1, isSet: false }],
  ['an undefined property', { text: SECRET, omitted: undefined }],
  ['values with toJSON', { at: new Date(0), url: new URL(`https://host.invalid/${SECRET}`) }],
  ['a __proto__ key', JSON.parse(`{"__proto__": {"text": "${SECRET}"}}`)],
])('redactDeep equals a masked JSON round trip for %s', (_name, value) => {
  const json = JSON.stringify(value);
  const copy = redactDeep(createRedactor({ API_TOKEN: SECRET }), value);
  expect(Object.entries(copy)).toEqual(Object.entries(JSON.parse(json.replaceAll(SECRET, MASK))));
  expect(JSON.stringify(value)).toBe(json);
});
