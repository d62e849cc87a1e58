import { posix } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { manifestSchema } from '../context/key-files.js';
import { parseJson } from '../domain/json.js';
import type { Discovery } from '../gates/discovery/discover.js';
import type { Gate } from '../gates/plan.js';
import { quoteShellWord } from '../process/shell-syntax.js';
import { truncateList } from '../render/format.js';
import type { Shell } from '../sandbox/shell.js';
import { truncateLine } from '../text/truncate.js';

const MAX_GATES = 20;
const MAX_COMMAND_CHARS = 400;
const MAX_PROGRAMS = 8;
/** The first model call does not wait longer than this for the sandbox to start and the programs to answer. */
const VERSION_TIMEOUT_MS = 5000;
const SCRIPT_COMMAND = /^(?:corepack )?(?:npm|pnpm|yarn|bun) (?:run )?(\S+)/;
const VERSION_NUMBER = /\d+\.\d+(?:\.\d+)?/;
const VERSION_ARGUMENTS: Record<string, string> = { go: 'version', java: '-version' };
const RUNTIMES: [program: string, command: RegExp][] = [
  ['node', /\b(?:node|npm|npx|pnpm|yarn)\b/],
  ['python3', /\b(?:python3?|pytest|pip|poetry|tox)\b/],
  ['go', /\bgo\b/],
  ['cargo', /\bcargo\b/],
  ['java', /\b(?:mvnw?|gradlew?)\b/],
];

/** The body of the `package.json` script that `gate` runs, if that manifest is among `keyFiles`. */
function findScript({ command, directory }: Gate, keyFiles: Record<string, string>): string | undefined {
  const name = SCRIPT_COMMAND.exec(command)?.[1] ?? '';
  const manifest = manifestSchema.safeParse(parseJson(keyFiles[posix.join(directory, 'package.json')] ?? '')).data;
  return Object.entries(manifest?.scripts ?? {}).find(([scriptName]) => scriptName === name)?.[1];
}

/** Lists the commands that judge the work, in a form that can be pasted into `bash`. Empty if there are none. */
export function describeGates(gates: Gate[], keyFiles: Record<string, string>): string {
  const commands = gates
    .filter(({ name }) => name !== 'coverage')
    .map((gate) => {
      const { command, directory, env } = gate;
      const script = findScript(gate, keyFiles);
      const assignments = Object.entries(env).map(([name, value]) => `export ${name}=${quoteShellWord(value)}`);
      const steps = [...(directory === '.' ? [] : [`cd ${quoteShellWord(directory)}`]), ...assignments, command];
      return truncateLine(steps.join(' && ') + (script ? ` # ${script}` : ''), MAX_COMMAND_CHARS);
    });
  const lines = truncateList([...new Set(commands)], MAX_GATES);
  return lines.length > 0 ? `Gates:${lines.length > 1 ? '\n' : ' '}${lines.join('\n')}` : '';
}

/** The versions of the programs that the gates need, as each reports it: the machine may not have the pinned one. */
export async function describeVersions(
  { programs, gates }: Pick<Discovery, 'programs' | 'gates'>,
  shell: Promise<Shell>,
  tree: string,
): Promise<string> {
  const requiredNames = programs.filter(({ isOptional }) => !isOptional).map(({ name }) => name);
  const runtimes = RUNTIMES.filter(([, pattern]) => gates.some(({ command }) => pattern.test(command)));
  const names = [...new Set([...runtimes.map(([name]) => name), ...requiredNames])].slice(0, MAX_PROGRAMS);
  const timeout = sleep(VERSION_TIMEOUT_MS, undefined, { ref: false });
  const versions = await Promise.all(
    names.map(async (name) => {
      const version = await Promise.race([readVersion(name, shell, tree), timeout]);
      return version ? [`${name} ${version}`] : [];
    }),
  );
  return versions.flat().length > 0 ? `Tools: ${versions.flat().join(', ')}` : '';
}

async function readVersion(program: string, shell: Promise<Shell>, tree: string): Promise<string | undefined> {
  const command = `${quoteShellWord(program)} ${VERSION_ARGUMENTS[program] ?? '--version'}`;
  // A sandbox that cannot start is reported where the worktree's shell is awaited.
  const result = await shell
    .then(({ run }) => run(command, { tree, readOnly: true, timeoutMs: VERSION_TIMEOUT_MS }))
    .catch(() => null);
  return result?.exitCode === 0 ? VERSION_NUMBER.exec(result.output)?.[0] : undefined;
}
