import type { Config } from '../domain/config.js';
import { SetupError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import type { GitClient } from './client.js';

/** Hooks, commit linters and workflows that reject a commit without the trailer. */
const ENFORCING_FILES = [
  ':(glob)**/commit-msg',
  ':(glob).commitlintrc*',
  ':(glob)commitlint.config.*',
  ':(glob)*lefthook.*',
  '.pre-commit-config.yaml',
  '.github/workflows',
  '.gitea/workflows',
  '.forgejo/workflows',
  '.gitlab-ci.yml',
];
/** A workflow that only writes the trailer, as release jobs do, does not match. */
const ENFORCING_LINE =
  '^[^#]*((grep|=~|match|test\\(|trailer-exists|must|missing|require).*signed-off-by|signed-off-by[\'"]?: *\\[ *(2|.*Error)|(uses|id|repo): .*[/ _-]dco([/@_-]|$))';
export const SIGN_OFF_TERM = /\bsign(?:ed)?[ -]?off\b|\bDCO\b/i;
/** A check named "sign-off" is often a manual approval. */
const SIGN_OFF_CHECK = /\bDCO\b|signed-off-by/i;
const DCO_APP_SETTINGS = '.github/dco.yml';

/** The trailer certifies the Developer Certificate of Origin, so only a maintainer may turn it on. */
export function createSignOffError(source: string): SetupError {
  return new SetupError(
    t`${source} requires a Signed-off-by trailer in each commit.`,
    t`Set \`sign_off: true\` in the settings file, agent.yml, to sign off as the commits' author, or \`sign_off: false\` if none is required.`,
  );
}

/** Throws SetupError if `sign_off` is unset and a file in `commit` enforces the trailer. */
export async function assertSignOffDecided(git: GitClient, config: Config, commit: string): Promise<void> {
  if (config.sign_off !== undefined) return;
  const [search, hasDcoApp] = await Promise.all([
    git.tryRun(['grep', '-liEz', ENFORCING_LINE, commit, '--', ...ENFORCING_FILES]),
    git.succeeds(['cat-file', '-e', `${commit}:${DCO_APP_SETTINGS}`]),
  ]);
  const source = hasDcoApp ? DCO_APP_SETTINGS : search.stdout.split('\0')[0]?.slice(`${commit}:`.length);
  if (source) throw createSignOffError(source);
}

/** No change to the files can make a failed sign-off check pass, so it throws SetupError while `sign_off` is unset. */
export function assertNotSignOffCheck(config: Config, checkName: string): void {
  if (config.sign_off !== undefined || !SIGN_OFF_CHECK.test(checkName)) return;
  const { message, fix } = createSignOffError(t`The CI check "${checkName}"`);
  throw new SetupError(message, t`${fix} Sign off the existing commits with \`git rebase --signoff\`.`);
}

/** Appends the author's trailer to `message` if `sign_off` is set. */
export async function addSignOff(git: GitClient, config: Config, message: string): Promise<string> {
  if (!config.sign_off) return message;
  const { name, email } = await readAuthor(git);
  const hasTrailers = /\n\n(?:[\w-]+: .*(?:\n|$))+$/.test(message);
  return `${message}${hasTrailers ? '\n' : '\n\n'}Signed-off-by: ${name} <${email}>`;
}

export async function readAuthor(git: GitClient): Promise<{ name: string; email: string }> {
  const [, name = '', email = ''] = /^(.*) <(.*)>/.exec(await git.readLine(['var', 'GIT_AUTHOR_IDENT'])) ?? [];
  return { name, email };
}
