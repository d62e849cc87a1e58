import { UNRESOLVED } from './job.js';

/** What a third-party action does, as far as gates are concerned. */
interface ActionEffect {
  programs?: { name: string; version: string | null }[];
  /** The equivalent shell step. */
  script?: string;
  directory?: string;
  startsService?: boolean;
}

type Inputs = Record<string, string>;

/** Maps an action to the program that it provides and to the input that names the version. */
const SETUP_ACTIONS: Record<string, [program: string, versionInput: string]> = {
  'actions/setup-node': ['node', 'node-version'],
  'actions/setup-python': ['python3', 'python-version'],
  'actions/setup-go': ['go', 'go-version'],
  'actions/setup-java': ['java', 'java-version'],
  'actions/setup-dotnet': ['dotnet', 'dotnet-version'],
  'ruby/setup-ruby': ['ruby', 'ruby-version'],
  'shivammathur/setup-php': ['php', 'php-version'],
  'erlef/setup-beam': ['mix', 'elixir-version'],
  'denoland/setup-deno': ['deno', 'deno-version'],
  'oven-sh/setup-bun': ['bun', 'bun-version'],
  'pnpm/action-setup': ['pnpm', 'version'],
  'astral-sh/setup-uv': ['uv', 'version'],
  'snok/install-poetry': ['poetry', 'version'],
  'abatilo/actions-poetry': ['poetry', 'poetry-version'],
  'pdm-project/setup-pdm': ['pdm', 'version'],
  'prefix-dev/setup-pixi': ['pixi', 'pixi-version'],
  'swift-actions/setup-swift': ['swift', 'swift-version'],
  'dtolnay/rust-toolchain': ['cargo', 'toolchain'],
  'actions-rs/toolchain': ['cargo', 'toolchain'],
  'actions-rust-lang/setup-rust-toolchain': ['cargo', 'toolchain'],
  'extractions/setup-just': ['just', 'just-version'],
  'arduino/setup-task': ['task', 'version'],
  'golangci/golangci-lint-action': ['golangci-lint', 'version'],
  'dominikh/staticcheck-action': ['staticcheck', 'version'],
  'astral-sh/ruff-action': ['ruff', 'version'],
  'chartboost/ruff-action': ['ruff', 'version'],
  'psf/black': ['black', 'version'],
  'crate-ci/typos': ['typos', ''],
};
const runRuff = ({ args = 'check', src = '' }: Inputs): string => `ruff ${args} ${src}`;
const runGradle = (inputs: Inputs): string | undefined => inputs.arguments && `./gradlew ${inputs.arguments}`;
const COMMAND_ACTIONS: Record<string, (inputs: Inputs) => string | undefined> = {
  'golangci/golangci-lint-action': (inputs) =>
    inputs['install-only'] === 'true' || inputs['only-new-issues'] === 'true'
      ? undefined
      : `golangci-lint run ${inputs.args ?? ''}`,
  'dominikh/staticcheck-action': () => 'staticcheck ./...',
  'astral-sh/ruff-action': runRuff,
  'chartboost/ruff-action': runRuff,
  'psf/black': ({ options = '--check --diff', src = '.' }) => `black ${options} ${src}`,
  'crate-ci/typos': ({ files = '' }) => `typos ${files}`,
  'pre-commit/action': () => 'pre-commit run --all-files',
  'actions-rs/cargo': ({ command = '', args = '' }) => `cargo ${command} ${args}`,
  'gradle/gradle-build-action': runGradle,
  'gradle/actions/setup-gradle': runGradle,
  'nick-fields/retry': ({ command }) => command,
  'nick-invision/retry': ({ command }) => command,
  'coactions/setup-xvfb': ({ run }) => run,
};
const INERT_ACTION =
  /^(?:actions\/(?:checkout|cache|upload-)|codecov\/|coverallsapp\/|step-security\/|swatinem\/rust-cache|ramsey\/composer-install|bahmutov\/npm-install|gradle\/|dorny\/|nrwl\/nx-set-shas)/;
const SERVICE_ACTION =
  /postgres|mysql|mariadb|mongo|redis|elasticsearch|rabbitmq|kafka|localstack|compose-action|kind-action|minikube/;

/** Null for an action whose effect is unknown. */
export function describeAction(uses: string, inputs: Inputs): ActionEffect | null {
  const [name = '', reference = ''] = uses.toLowerCase().split('@');
  if (SERVICE_ACTION.test(name)) return { startsService: true };
  const setup = new Map(Object.entries(SETUP_ACTIONS)).get(name);
  const buildScript = new Map(Object.entries(COMMAND_ACTIONS)).get(name);
  if (!setup && !buildScript) return INERT_ACTION.test(name) ? {} : null;
  const referenceVersion =
    name === 'dtolnay/rust-toolchain' ? /^(?:stable|beta|nightly.*|1\.[\d.]+)$/.exec(reference)?.[0] : undefined;
  // Some actions accept one version on each line, and the last is the default.
  const version = (setup && inputs[setup[1]]?.trim().split('\n').at(-1)) || referenceVersion;
  return {
    programs: setup && [
      {
        name: setup[0],
        version:
          version && !version.includes(UNRESOLVED) && !/^(?:latest|oldstable|canary|\*)/.test(version) ? version : null,
      },
    ],
    script: buildScript?.(inputs)?.trim(),
    directory: inputs['working-directory'],
  };
}
