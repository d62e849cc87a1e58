// Signature Version 4 and the event stream encoding, written from AWS's specifications and without its libraries.
import { createHash, createHmac } from 'node:crypto';
import { crc32 } from 'node:zlib';

const AUTHORIZATION = /^AWS4-HMAC-SHA256 Credential=(\w+)\/(\S+), SignedHeaders=(\S+), Signature=(\w+)$/;
const STRING_HEADER_TYPE = 7;

const hashText = (text) => createHash('sha256').update(text).digest('hex');
const signText = (key, text) => createHmac('sha256', key).update(text).digest();

export function verifySignature(headers, { url, rawBody, findAwsKey }, region: string) {
  const [, accessKeyId, scope, signedHeaders, signature] = AUTHORIZATION.exec(headers.authorization ?? '') ?? [];
  const key = findAwsKey(accessKeyId);
  const date = headers['x-amz-date'] ?? '';
  if (!key || key.sessionToken !== headers['x-amz-security-token']) return false;
  if (scope !== `${date.slice(0, 8)}/${region}/bedrock/aws4_request`) return false;
  const names = signedHeaders.split(';');
  if (!names.includes('host') || !names.includes('x-amz-date')) return false;
  const values = { ...headers, host: headers['x-forwarded-host'] ?? headers.host };
  const canonicalRequest = [
    'POST',
    // Every service but S3 encodes the path a second time.
    url.split('/').map(encodeURIComponent).join('/'),
    '',
    names.map((name) => `${name}:${values[name]?.trim().replace(/ +/g, ' ')}\n`).join(''),
    signedHeaders,
    hashText(rawBody),
  ].join('\n');
  const signingKey = scope.split('/').reduce(signText, `AWS4${key.secret}`);
  const stringToSign = ['AWS4-HMAC-SHA256', date, scope, hashText(canonicalRequest)].join('\n');
  return signText(signingKey, stringToSign).toString('hex') === signature;
}

function encodeUnsigned(value: number, byteCount = 4) {
  const bytes = Buffer.alloc(byteCount);
  bytes.writeUIntBE(value, 0, byteCount);
  return bytes;
}

const appendChecksum = (...parts: Buffer[]) => Buffer.concat([...parts, encodeUnsigned(crc32(Buffer.concat(parts)))]);

export function encodeFrame(headers: Record<string, string>, payload) {
  const headerBytes = Buffer.concat(
    Object.entries({ ':content-type': 'application/json', ...headers }).flatMap(([name, value]) => [
      encodeUnsigned(name.length, 1),
      Buffer.from(name),
      encodeUnsigned(STRING_HEADER_TYPE, 1),
      encodeUnsigned(value.length, 2),
      Buffer.from(value),
    ]),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const prelude = appendChecksum(
    encodeUnsigned(16 + headerBytes.length + body.length),
    encodeUnsigned(headerBytes.length),
  );
  return appendChecksum(prelude, headerBytes, body);
}
