import { CONFIG_PATH, type Config } from '../domain/config.js';
import { type ConfigFile, parseConfig, parseConfigFile } from '../domain/config-parser.js';
import { connectForge } from '../forge/connect.js';
import type { Connection, Forge, RepositoryInfo } from '../forge/forge.js';
import { loadStateStore } from '../lifecycle/state/store.js';
import { listConfiguredSecrets } from '../text/configured-secrets.js';
import type { Redactor } from '../text/redact.js';
import {
  createFailedCheck,
  createPassedCheck,
  createWarningCheck,
  runSetupCheck,
  type SetupCheck,
  toFailedCheck,
} from './check-result.js';
import { checkForgeSetup } from './forge-checks.js';
import { checkMachine, type MachineCheckOptions } from './machine-checks.js';
import { checkMcpServers } from './mcp-checks.js';
import { checkModels } from './model-checks.js';
import { checkRefNames } from './ref-checks.js';

interface DoctorOptions extends MachineCheckOptions {
  /** The checkout's settings file. If it exists, it is checked instead of the default branch's. */
  localSettings?: ConfigFile;
  overrides?: Record<string, unknown>[];
  onSecret?(secret: string): void;
}

interface ForgeAccess {
  forge: Forge;
  repositoryInfo: RepositoryInfo;
}

/** Runs every check whose prerequisites are met. A failed check does not stop the others. */
export async function runDoctorChecks(options: DoctorOptions): Promise<SetupCheck[]> {
  const { env, redactor, checkout, onSecret } = options;
  const connection: Connection = {
    env,
    repoDir: checkout?.git.dir,
    onSecret(secret) {
      redactor.addSecret(secret);
      onSecret?.(secret);
    },
  };
  const { access, check: repositoryCheck } = await checkRepositoryAccess(connection);
  const { config, check: settingsCheck } = readSettings(options, access?.repositoryInfo);
  for (const secret of listConfiguredSecrets(config, env)) redactor.addSecret(secret);
  const source = access?.repositoryInfo.defaultBranch ? access : undefined;
  const otherChecks = await Promise.all([
    source ? runSetupCheck('State', () => checkState(source)) : [],
    source ? runSetupCheck('Repository', () => checkForgeSetup(connection, config)) : [],
    source ? runSetupCheck('Branch names', () => checkRefNames(source.forge, env)) : [],
    checkModels(config, env, redactor),
    checkLark(config, env),
    runSetupCheck('Gates', () => checkMachine(options, config, source)),
  ]);
  // The machine check has installed the sandbox by now.
  const mcpChecks = await checkMcpServers(config, env, redactor);
  return [repositoryCheck, settingsCheck, ...otherChecks.flat(), ...mcpChecks].map((check) =>
    redactCheck(check, redactor),
  );
}

async function checkRepositoryAccess(connection: Connection): Promise<{ access?: ForgeAccess; check: SetupCheck }> {
  const name = 'Repository';
  try {
    const forge = await connectForge(connection);
    const repositoryInfo = await forge.getRepositoryInfo();
    const check = repositoryInfo.defaultBranch
      ? createPassedCheck(name, `${repositoryInfo.repository}, signed in as ${repositoryInfo.self}.`)
      : createFailedCheck(
          name,
          `${repositoryInfo.repository} has no commit to start a branch from.`,
          'Push a first commit.',
        );
    return { access: { forge, repositoryInfo }, check };
  } catch (error) {
    return { check: toFailedCheck(name, error, 'Check the network and the address of the remote.') };
  }
}

function readSettings(
  { localSettings, overrides = [] }: DoctorOptions,
  repositoryInfo?: RepositoryInfo,
): { config: Config; check: SetupCheck } {
  const name = 'Settings';
  const defaultBranchText = repositoryInfo?.configText ?? null;
  const file = typeof localSettings?.configText === 'string' ? localSettings : repositoryInfo;
  const { configPath = CONFIG_PATH, configText: text = null } = file ?? {};
  try {
    const config = parseConfigFile({ configPath, configText: text }, ...overrides);
    if (repositoryInfo && !isSameText(text, defaultBranchText)) {
      const detail = `${configPath} is valid here, but the agent reads the default branch, where it differs.`;
      return { config, check: createWarningCheck(name, detail, 'Get your change onto the default branch, or pull.') };
    }
    return {
      config,
      check: createPassedCheck(
        name,
        text === null ? `No ${configPath}: the defaults hold.` : `${configPath} is valid.`,
      ),
    };
  } catch (error) {
    const fix = 'Correct it, then check again. The checks below used the default settings.';
    return { config: parseConfig(null), check: { ...toFailedCheck(name, error), fix } };
  }
}

function isSameText(left: string | null, right: string | null): boolean {
  const [first, second] = [left, right].map((text) => text?.replaceAll('\r\n', '\n').trim());
  return first === second;
}

async function checkState({ forge, repositoryInfo }: ForgeAccess): Promise<SetupCheck[]> {
  const store = await loadStateStore(forge, repositoryInfo.state);
  if (!repositoryInfo.state || !store.lost) return [];
  const detail = 'The state branch holds no state that can be read.';
  return [
    createWarningCheck('State', detail, 'None is needed: the next run rebuilds it from labels and pull requests.'),
  ];
}

function checkLark({ lark }: Config, env: NodeJS.ProcessEnv): SetupCheck[] {
  const missingVariables = ['LARK_APP_ID', 'LARK_APP_SECRET'].filter((name) => !env[name]?.trim());
  if (!(lark.chat_id || lark.folder) || missingVariables.length === 0) return [];
  return [
    createWarningCheck(
      'Lark',
      'The settings name a chat or a folder, but nothing can be sent there.',
      `Set ${missingVariables.join(' and ')}.`,
    ),
  ];
}

function redactCheck(check: SetupCheck, redactor: Redactor): SetupCheck {
  return { ...check, detail: redactor.redactAll(check.detail), fix: check.fix && redactor.redactAll(check.fix) };
}
