import { posix } from 'node:path';
import type { ProgramRequirement } from '../plan.js';
import type { Candidate } from './candidate.js';
import type { JobChecks } from './ci/checks.js';
import { listNodes, splitWords, stripWrappers } from './commands/expand.js';
import type { RepositoryFiles } from './repository.js';

/** Programs that no project's install provides. */
const EXTERNAL_PROGRAM =
  /^(?:pnpm|yarn|bun|deno|uv|poetry|pdm|hatch|pipenv|pixi|make|just|task|cmake|golangci-lint|staticcheck|gotestsum|gofumpt|goimports|shellcheck|shfmt|typos|swiftlint|terraform|clang-format)$/;
/** For each program, the files that pin its version and the pattern that captures it, in order of precedence. */
const VERSION_FILES: Record<string, [file: string, pattern: RegExp][]> = {
  node: [
    ['.nvmrc', /^v?(\d\S*|lts\/\S+)/m],
    ['.node-version', /^v?(\d\S*)/m],
    ['package.json', /"volta": *\{[^}]*"node": *"([^"]+)/],
  ],
  python3: [['.python-version', /^(\d\S*)/m]],
  go: [
    ['go.mod', /^toolchain go(\S+)/m],
    ['.go-version', /^(\d\S*)/m],
  ],
  cargo: [
    ['rust-toolchain.toml', /^channel *= *"([^"]+)/m],
    ['rust-toolchain', /^(?:channel *= *")?([\w.-]+)"?$/m],
  ],
  java: [
    ['.java-version', /^(\d\S*)/m],
    ['.sdkmanrc', /^java=(\d+)/m],
  ],
  ruby: [['.ruby-version', /^(?:ruby-)?(\d\S*)/m]],
  dotnet: [['global.json', /"version": *"([^"]+)/]],
  swift: [['.swift-version', /^(\d\S*)/m]],
  ...Object.fromEntries(
    ['pnpm', 'yarn', 'bun'].map((name) => [
      name,
      [['package.json', new RegExp(`"packageManager": *"${name}@([^"+]+)`)]],
    ]),
  ),
};
/** By `lockfileVersion`. */
const PNPM_VERSIONS: Record<string, string> = { '5.3': '6', '5.4': '7', '6.0': '8', '6.1': '8', '9.0': '10' };
/** The names that asdf and mise use. */
const TOOL_ALIASES: Record<string, string> = {
  node: 'node(?:js)?',
  python3: 'python',
  go: 'go(?:lang)?',
  cargo: 'rust',
  mix: 'elixir',
};

/** The programs that `gate` needs and that its project's install does not provide. */
export function listGatePrograms({ node, project, origin }: Candidate): string[] {
  // A command from the user may need none of the ecosystem's programs, and a script may test for a program itself.
  const listCertainNodes = (parent: typeof node): (typeof node)[] => [
    parent,
    ...(parent.isStrict ? parent.children.flatMap(listCertainNodes) : []),
  ];
  const commands = listCertainNodes(node).flatMap(({ command }) => [command, stripWrappers(command)]);
  const programs = commands
    .map((command) => splitWords(command)[0] ?? '')
    .filter((name) => EXTERNAL_PROGRAM.test(name));
  const ecosystemPrograms = origin === 'configured' ? [] : (project.ecosystem?.programs ?? []);
  return [...new Set([...ecosystemPrograms, ...programs])];
}

/** `gates` that are `isEssential` make their programs mandatory. A version file precedes the version that CI sets up. */
export function listProgramRequirements(
  repository: RepositoryFiles,
  gates: Candidate[],
  jobs: JobChecks[],
  isEssential: (gate: Candidate) => boolean,
): ProgramRequirement[] {
  const ciPrograms = jobs.flatMap(({ job, installs, source }) => [
    ...job.programs,
    ...installs.flatMap(listNodes).flatMap(({ command }) => {
      const [, name, version] = /^go install \S*\/([\w-]+)@(v\S+)/.exec(command) ?? [];
      return name && version ? { name, version, source } : [];
    }),
  ]);
  const requirements = new Map<string, ProgramRequirement>();
  for (const gate of gates) {
    for (const name of listGatePrograms(gate)) {
      const requirement = requirements.get(name) ?? {
        name,
        isOptional: true,
        ...(findPinnedVersion(repository, name, gate.project.directory) ??
          ciPrograms.find((program) => program.name === name && program.version) ??
          findLockFileVersion(repository, name, gate.project.directory) ?? {
            version: null,
            source: gate.source,
          }),
      };
      requirements.set(name, { ...requirement, isOptional: requirement.isOptional && !isEssential(gate) });
    }
  }
  return [...requirements.values()];
}

/** A frozen install rejects the lock file of another major version, and pnpm 11 rejects unlisted build scripts. */
function findLockFileVersion(
  repository: RepositoryFiles,
  name: string,
  directory: string,
): Pick<ProgramRequirement, 'version' | 'source'> | undefined {
  const source = posix.join(directory, 'pnpm-lock.yaml');
  if (name !== 'pnpm' || /^allowBuilds:/m.test(repository.readText(posix.join(directory, 'pnpm-workspace.yaml'))))
    return undefined;
  const version = PNPM_VERSIONS[/^lockfileVersion: *['"]?([\d.]+)/.exec(repository.readText(source))?.[1] ?? ''];
  return version ? { version, source } : undefined;
}

function findPinnedVersion(
  repository: RepositoryFiles,
  name: string,
  directory: string,
): Pick<ProgramRequirement, 'version' | 'source'> | undefined {
  const alias = TOOL_ALIASES[name] ?? name;
  const files: [string, RegExp][] = [
    ...(VERSION_FILES[name] ?? []),
    ['.tool-versions', new RegExp(`^${alias} +(?:[a-z]+-)?(\\d\\S*)`, 'm')],
    ...['mise.toml', '.mise.toml'].map((file): [string, RegExp] => [
      file,
      new RegExp(`^${alias} *= *["'](?:[a-z]+-)?(\\d[^"']*)`, 'm'),
    ]),
  ];
  for (const [file, pattern] of files) {
    for (const source of [posix.join(directory, file), file]) {
      const version = pattern.exec(repository.readText(source))?.[1];
      if (version) return { version, source };
    }
  }
  return undefined;
}
