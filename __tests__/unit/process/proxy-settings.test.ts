import { expect, test } from '@jest/globals';
import { expandNoProxy, readProxySettings } from '../../../src/process/proxy.js';

test('the lowercase variable wins unless it is empty, and HTTPS_PROXY defaults to HTTP_PROXY', () => {
  expect(readProxySettings({ http_proxy: 'a:1', HTTP_PROXY: 'b:2', no_proxy: '', NO_PROXY: 'c d' })).toEqual({
    httpProxy: 'http://a:1',
    httpsProxy: 'http://a:1',
    noProxy: 'c,d,localhost,127.0.0.1,::1,0.0.0.0',
  });
});

test.each([
  ['a.example,*.b.example:8443', 'a.example,.a.example,b.example:8443,.b.example:8443'],
  ['a.example,*', '*'],
  ['::1', '[::1]'],
  ['', ''],
])('NO_PROXY=%s becomes %s', (noProxy, expected) => {
  expect(expandNoProxy(noProxy)).toBe(expected);
});

test.each([
  [{ HTTP_PROXY: 'proxy.example:3128' }, 'localhost,127.0.0.1,::1,0.0.0.0'],
  [{ HTTPS_PROXY: 'proxy.example:3128', NO_PROXY: '*' }, '*'],
  [{ HTTP_PROXY: 'http://localhost:3128' }, ''],
  [{ HTTPS_PROXY: 'socks5://proxy.example:1080' }, ''],
])('loopback bypasses only a proxy on another machine: %j', (env, expected) => {
  expect(readProxySettings(env).noProxy).toBe(expected);
});
