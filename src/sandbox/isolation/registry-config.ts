import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findSecrets } from '../../text/secrets.js';

const REGISTRY_SETTINGS = [
  '.npmrc',
  '.yarnrc.yml',
  '.m2/settings.xml',
  '.config/pip/pip.conf',
  '.pip/pip.conf',
  '.gemrc',
  '.bundle/config',
  '.pixi/config.toml',
];
const CREDENTIAL = /https?:\/\/[^\s/]{1,500}@|auth|header|passw|passphrase|token|secret|key/i;
const XML_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

/** The files in which users, setup-node and setup-java configure a registry, often with its token. */
export function listRegistryConfigFiles(home: string): string[] {
  return REGISTRY_SETTINGS.map((path) => join(home, path));
}

/** Whether a settings file exists and matches neither `CREDENTIAL` nor a secret format. */
export function isCredentialFree(path: string): boolean {
  return hasNoCredentials(path, (text) => text);
}

/** Maven's default settings describe credentials in comments, so there a comment counts only if it holds a real secret. */
export function isMavenSettingsCredentialFree(path: string): boolean {
  return hasNoCredentials(path, (text) => text.replace(XML_COMMENT, ''));
}

function hasNoCredentials(path: string, selectSettings: (text: string) => string): boolean {
  try {
    const text = readFileSync(path, 'utf8');
    return !CREDENTIAL.test(selectSettings(text)) && findSecrets(text).length === 0;
  } catch {
    return false;
  }
}
