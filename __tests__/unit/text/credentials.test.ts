import { expect, test } from '@jest/globals';
import { createRedactor } from '../../../src/text/redact.js';
import { redactFile } from '../../../src/text/redact-file.js';

const RANDOM = ['f9K2mQ', 'x7Lp4Z', 'w8Rt3N'].join('');
const { redactAll: redact } = createRedactor({});

test.each([
  ['postgres://app:%@db.internal:5432/shop', RANDOM],
  ['connect ECONNREFUSED mysql://root:%@localhost/shop', 'hunter2'],
  ['redis://:%@cache:6379', 'swordfish'],
  ['"mongodb+srv://app:%@cluster0.mongodb.net"', 'p@ss!W0rd%21x'],
  ['amqp://app:%@[::1]', 'SuperSecret123'],
  ['postgres://app:%@db', `${RANDOM}/+x=`],
  ['DB_PASSWORD: %', RANDOM],
  ['DB_PASSWORD=%', 'xKqLmNpRtW'],
  ['      DB_PASSWORD: % # production', 'Winter2031x'],
  ['DB_PASSWORD: %\n', 'correct-horse-battery'],
  ['env:\n  DB_PASSWORD: %\n', 'swordfish'],
  ['spring.datasource.password=%\r\n', 'monkey'],
  ['smtp_password = "%" # relay', 'Tiger7'],
  ['  "adminPassword": "%",', 'letmein'],
  ['export PGPASSWORD=%', 'hunter2hunter2'],
  ['spring.datasource.password=%', 'Tr0ub4dor&3'],
  ['SMTP_PASS=% npm test', 'S3cr3t-Pa55'],
  ['Server=db;User Id=sa;Password=%;Encrypt=true', 'Winter2031!'],
  ['GET /v1?access_token=%&page=2', RANDOM],
  ['{"client_secret":"%"}', RANDOM],
  ['{"log":"{\\"password\\": \\"%\\"}"}', 'Winter2031x'],
  ["'apiKey' => '%',", RANDOM],
  ['<password>%</password>', 'Winter2031x'],
  ['**Password:** `%`', 'Winter2031x'],
  ['The password is %.', RANDOM],
  ['//registry.internal/:_authToken=%', RANDOM],
  ['curl -H "Authorization: Bearer %"', `${RANDOM}.${RANDOM}`],
  ['curl -u deploy:% https://ci.internal', RANDOM],
  ['login --password % --verbose', RANDOM],
])('masks exactly the value in %j', (template, value) => {
  const redacted = redact(template.replace('%', () => value));
  expect(redacted).toBe(template.replace('%', '[REDACTED]'));
  expect(redact(redacted)).toBe(redacted);
});

test.each([
  'postgres://postgres:postgres@db:5432/shop',
  'postgres://app:PASSWORD@host',
  'postgres://user:mysecretpassword@localhost',
  'postgres://app:$DB_PASSWORD@db postgres://app:{password}@db postgres://app:<password>@db',
  `postgres://app:$\{DB_PASSWORD}@db postgres://app:#{db_pass}@db`,
  'http://localhost:3000/@vite/client http://localhost:3000?email=ann@mail.test',
  `DB_PASSWORD: $\{{ secrets.DB_PASSWORD }}`,
  'DB_PASSWORD: changeme123',
  'DB_PASSWORD: required',
  'DB_PASSWORD: postgres',
  'MYSQL_PASSWORD: wordpress\nMYSQL_USER: wordpress',
  '  dbPassword: string',
  'db_password = entered',
  'connect(db_password=entered\n)',
  '"adminPassword": "Kennwort",',
  'DB_PASSWORD: rotated every month',
  '"generate-password": "1.7.1-beta.2"',
  '"next-auth-secret": "workspace:1.0.0"',
  "RESET_PASSWORD = 'auth-reset-flow'",
  "INVALID_PASSWORD: 'ERR-40102'",
  'render_pass: gbuffer0',
  'last_password: 2031-01-01T10:00:00Z',
  'password: argon2id',
  'P.Token=An;P.TokenType=xe;P.defaultOptions=Qt;P.getLineInfo=Kt',
  `"nextPageToken": "${RANDOM}"`,
  `token: 0x${'6B175474E8'.repeat(4)}`,
  'DB_PASSWORD: process.env.DB_PASSWORD_2',
  'POSTGRES_PASSWORD: test-password-1',
  'DB_PASSWORD=/run/secrets/db1',
  'password = hashed_input2',
  'const token = myNewUserApiJwtToken;',
  'password: encodeBase64(input2)',
  'login({ password: userInput2, token: sha256Base64UrlToken })',
  'password: "Password2 is too short"',
  'const TOKEN = "x-amz-security-token";',
  'secret: tls-cert-2031',
  'max_token: 100000000',
  `commit: ${'3f9a1c7e'.repeat(5)}`,
  'PWD=/home/runner/work/shop2/shop2',
  'sqlserver://<id>:<secret>@server1.database.test:1433',
  '<!-- agent-action:3-1:reply:token:3f9a1c7e3f9a1c7e -->',
  'PWD=/tmp/agent-action-test-Px7Kq2/d-9vRt4Y/agent-action-8bCd3F/tree-gH6jPs/work',
])('leaves %j unchanged', (text) => {
  expect(redact(text)).toBe(text);
});

test('preserves markers, identifiers and JSON syntax when a secret coincides with them', () => {
  const commit = '3f9a1c7e'.repeat(5);
  const redactor = createRedactor({ APP_KEY: 'agent-action', CACHE_KEY: commit, SONAR_KEY: 'acme-shop' });
  const task = { branch: 'agent/issue-1-acme-shop', head: commit, body: '<!-- agent-action:1-1:progress -->\n' };
  const line = JSON.stringify({ ...task, log: `password="${RANDOM}"\tacme-shop` });
  const expected = `${JSON.stringify({ ...task, log: 'password="[REDACTED]"\t[REDACTED]' })}\n`;
  expect(redactFile(redactor, 'state.json', `${line}\n`)).toBe(expected);
  expect(redactFile(redactor, 'events.jsonl', `${line}\n${line}\n`)).toBe(expected + expected);
  expect(redactFile(redactor, 'tasks/1-1/held.patch', line)).toBe(line);
});
