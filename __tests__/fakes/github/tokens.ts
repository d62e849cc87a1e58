import { createVerify, generateKeyPairSync, randomBytes } from 'node:crypto';
import { getWorkerValue } from '../../support/worker-cache.js';
import { GitHubHttpError } from './errors.js';

export const ACTIONS_BOT = 'github-actions[bot]';
export const APP_BOT = 'agent-app[bot]';
export const APP_ID = '4711';

const FULL_ACCESS = {
  contents: 'write',
  issues: 'write',
  'pull-requests': 'write',
  actions: 'write',
  checks: 'read',
  statuses: 'read',
};

/** Key generation is slow, so one key pair serves the worker. */
export function getAppKeys() {
  const pem = { type: 'pkcs1', format: 'pem' };
  return getWorkerValue('appKeys', () =>
    generateKeyPairSync('rsa', { modulusLength: 2048, publicKeyEncoding: pem, privateKeyEncoding: pem }),
  );
}

export function createTokenStore() {
  const tokens = new Map();
  return {
    /**
     * `kind` is `workflow`, `app` or `pat`. `permissions` overrides the default permissions, so
     * `{actions: 'none'}` removes one. `workflows` and `projects` are permissions too.
     */
    issue({ kind, login, permissions = {}, expiresAt = Number.POSITIVE_INFINITY }) {
      const token = `${kind === 'pat' ? 'ghp' : 'ghs'}_${randomBytes(18).toString('hex')}`;
      const isOutOfScope = kind === 'workflow' ? { workflows: 'none', projects: 'none' } : {};
      const owner = login ?? { workflow: ACTIONS_BOT, app: APP_BOT, pat: 'maintainer' }[kind];
      tokens.set(token, {
        kind,
        login: owner,
        expiresAt,
        permissions: { ...FULL_ACCESS, ...permissions, ...isOutOfScope },
      });
      return token;
    },
    revoke: (token) => tokens.delete(token),
    all: () => [...tokens.keys()],
    viewer(token) {
      const viewer = tokens.get(token);
      return viewer && viewer.expiresAt > Date.now() ? viewer : null;
    },
  };
}

export function hasPermission(viewer, permission, level) {
  return ['write', level].includes(viewer.permissions[permission]);
}

export function assertPermission(viewer, permission, level) {
  if (hasPermission(viewer, permission, level)) return;
  throw new GitHubHttpError(
    403,
    `Resource not accessible by ${viewer.kind === 'pat' ? 'personal access token' : 'integration'}`,
  );
}

export function assertAppJwt(jwt = '') {
  const [header, payload, signature = ''] = jwt.split('.');
  const isSignatureValid = createVerify('RSA-SHA256')
    .update(`${header}.${payload}`)
    .verify(getAppKeys().publicKey, signature, 'base64url');
  const claims = isSignatureValid ? JSON.parse(Buffer.from(payload, 'base64url')) : {};
  const secondsLeft = claims.exp - Date.now() / 1000;
  if (String(claims.iss) !== APP_ID || !(secondsLeft > 0 && secondsLeft <= 600)) {
    throw new GitHubHttpError(401, 'A JSON web token could not be decoded');
  }
}
