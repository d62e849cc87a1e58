import type { Formatter } from '../plan.js';
import type { Candidate } from './candidate.js';
import { getToolCommand } from './commands/classify.js';
import { listLeaves } from './commands/expand.js';

const SCRIPT_EXTENSIONS = 'js jsx mjs cjs ts tsx mts cts';
const WEB_EXTENSIONS = `${SCRIPT_EXTENSIONS} json css scss vue svelte`;
/** The command that checks formatting, the command that applies it, the extensions, and whether it accepts paths. */
const FORMATTERS: [RegExp, string, string, boolean][] = [
  [/^prettier\b/, 'prettier --write --ignore-unknown', `${WEB_EXTENSIONS} md yml yaml html`, true],
  [/^biome (?:ci|check|format)\b/, 'biome format --write --no-errors-on-unmatched', WEB_EXTENSIONS, true],
  [/^oxfmt\b/, 'oxfmt', WEB_EXTENSIONS, true],
  [/^dprint check\b/, 'dprint fmt --allow-no-files', `${WEB_EXTENSIONS} md toml`, true],
  [/^deno fmt\b/, 'deno fmt', `${SCRIPT_EXTENSIONS} json md`, true],
  [/^ruff format\b/, 'ruff format --force-exclude', 'py pyi', true],
  [/^isort\b/, 'isort --filter-files', 'py pyi', true],
  [/^black\b/, 'black', 'py pyi', true],
  [/\bgofumpt\b/, 'gofumpt -w', 'go', true],
  [/\bgofmt\b|^golangci-lint run\b/, 'gofmt -w', 'go', true],
  [/^cargo fmt\b/, 'cargo fmt --all', 'rs', false],
  [/^mix format\b/, 'mix format', 'ex exs', true],
  [/^dotnet format\b/, 'dotnet format --no-restore --include', 'cs', true],
  [/^php-cs-fixer\b/, 'vendor/bin/php-cs-fixer fix --path-mode=intersection', 'php', true],
  [/^pint\b/, 'vendor/bin/pint', 'php', true],
];
/** Flags that select the style, which the formatter must repeat. */
const STYLE_FLAG =
  /\s(?:--(?:config|ignore-path|line-length|profile|plugin|tab-width|print-width|trailing-comma)[= ]\S+|-l \d+|-S|--(?:single-quote|no-semi|use-tabs|skip-string-normalization))(?=\s|$)/g;

/** The formatters whose style a gate enforces. Any other would make changes that nobody asked for. */
export function listFormatters(gates: Candidate[]): Formatter[] {
  const formatters = new Map<string, Formatter>();
  for (const { node, project } of gates.filter(({ kind }) => kind !== 'install' && kind !== 'build')) {
    for (const leaf of listLeaves(node)) {
      const checkCommand = getToolCommand(leaf);
      const [, command, extensions = '', acceptsPaths = true] =
        FORMATTERS.find(([pattern]) => pattern.test(checkCommand)) ?? [];
      const key = `${leaf.directory} ${command}`;
      if (!command || formatters.has(key)) continue;
      // Yarn's Plug'n'Play has no node_modules/.bin.
      const prefix =
        project.ecosystem?.packageManager === 'yarn' &&
        project.files.hasFile('.yarnrc.yml') &&
        extensions.startsWith('js')
          ? 'yarn '
          : '';
      const [, subcommand = '', flags = ''] = /^(\S+(?: [a-z]+)?)(.*)/.exec(command) ?? [];
      const styleFlags = checkCommand.match(STYLE_FLAG)?.join('') ?? '';
      formatters.set(key, {
        command: `${prefix}${subcommand}${styleFlags}${flags}`,
        directory: leaf.directory,
        acceptsPaths,
        extensions: extensions.split(' '),
      });
    }
  }
  return [...formatters.values()];
}
