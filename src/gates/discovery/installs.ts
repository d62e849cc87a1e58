import { posix } from 'node:path';
import { quoteShellWord } from '../../process/shell-syntax.js';
import type { Candidate } from './candidate.js';
import type { JobChecks } from './ci/checks.js';
import { type CommandNode, expandCommand, splitWords, stripWrappers } from './commands/expand.js';
import { findOwner, type PlanDraft } from './draft.js';
import type { Project } from './projects.js';
import type { RepositoryFiles } from './repository.js';

const UNNEEDED_PACKAGE =
  /^(?:pip|wheel|setuptools|coveralls|codecov|twine|build|pre-commit|uv|poetry|tox-gh\S*|virtualenv)(?![\w-])/;
const PACKAGE_SPECIFIER = /^(?:[a-z][\w.-]*|\.)(?:\[[\w, -]+\])?(?:[<>=~!]=?[\w.*,<>=!]+)?$/i;
const SELECTION_FLAG =
  /\s(?:--all-(?:extras|groups|packages)|(?:--extra|--group|--with|--extras|-E)[= ][\w,-]+)(?=\s|$)/g;

/** Extends each default Python install with the packages, groups and extras that CI installs for its checks. */
export function addCiPackages(repository: RepositoryFiles, draft: PlanDraft, jobs: JobChecks[]): void {
  const installs = jobs
    .filter(({ job }, index) => index === 0 || !job.pathFilter?.included)
    .flatMap((job) => job.installs);
  for (const project of draft.projects.filter(({ family }) => family === 'python')) {
    const gate = draft.gates.find((candidate) => candidate.project === project && candidate.kind === 'install');
    if ((gate && gate.origin !== 'default') || draft.isConfigured(project, 'install')) continue;
    const ownInstalls = installs.filter(
      (node) => node.directory === project.directory && findOwner(draft.projects, node).family === 'python',
    );
    const command =
      project.ecosystem?.packageManager === 'pip'
        ? extendPipInstall(project, gate?.node.command, ownInstalls)
        : extendManagedInstall(gate?.node.command, ownInstalls);
    if (!command) continue;
    const node = expandCommand(repository, project.directory, command);
    const install: Candidate = {
      kind: 'install',
      node,
      env: {},
      project,
      source: 'CI',
      origin: 'default',
      isRequired: true,
      isPrimary: true,
    };
    if (gate) gate.node = node;
    else draft.gates.unshift(install);
  }
}

function extendManagedInstall(command: string | undefined, installs: CommandNode[]): string | undefined {
  const tool = command?.split(' ', 2).join(' ');
  if (!command || !tool) return command;
  const flags = new Set(
    [command, ...installs.map((node) => node.command).filter((text) => text.startsWith(tool))].flatMap(
      (text) => text.match(SELECTION_FLAG) ?? [],
    ),
  );
  // uv rejects `--all-extras` together with `--extra`.
  const isImplied = (flag: string): boolean =>
    (flags.has(' --all-extras') && /^ (?:--extra|-E)/.test(flag)) ||
    (flags.has(' --all-groups') && /^ --(?:group|with)/.test(flag));
  return command.replace(SELECTION_FLAG, '') + [...flags].filter((flag) => !isImplied(flag)).join('');
}

function extendPipInstall(
  { files }: Project,
  command: string | undefined,
  installs: CommandNode[],
): string | undefined {
  const installedWords = new Set(splitWords(command ?? ''));
  const additions = installs.flatMap((node) => {
    const [, text] = /^(?:uv )?pip3? install (.*)/.exec(stripWrappers(node.command)) ?? [];
    const words = splitWords(text ?? '');
    const packages = words.flatMap((word, index) => {
      const flag = words[index - 1] ?? '';
      if (installedWords.has(word)) return [];
      installedWords.add(word);
      if (/^(?:-[Uq]*r|--requirement)$/.test(flag))
        return files.hasFile(word) ? `-r ${quoteShellWord(posix.normalize(word))}` : [];
      const isValue = /^(?:-[cift]|--(?:group|constraint|python|\S*-(?:url|binary|strategy|links)))$/.test(flag);
      if (isValue || !PACKAGE_SPECIFIER.test(word) || UNNEEDED_PACKAGE.test(word) || /\.(?:whl|gz|txt)$/.test(word))
        return [];
      // A copy of the project in the environment would hide the change.
      return `${word.startsWith('.') ? '-e ' : ''}${/^[\w.-]+$/.test(word) ? word : quoteShellWord(word)}`;
    });
    // A package may need a system library that only CI has. Only the gate that needs the package should fail then.
    return packages.length > 0 ? `{ .venv/bin/pip install ${packages.join(' ')} || true; }` : [];
  });
  return additions.length > 0 ? [command ?? 'python3 -m venv .venv', ...additions].join(' && ') : command;
}
