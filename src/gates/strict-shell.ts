import { maskShellLiterals } from '../process/shell-syntax.js';

const PIPE = /(?<!\|)\|(?!\|)/;
/** Pipelines in which a command is expected to fail, or to be killed by SIGPIPE. */
const LENIENT_PIPELINE = /\|\s*(?:head\b|grep\b)|(?:^|[\n;&(]|\b(?:if|while) ) *(?:yes\b|! |grep\b)[^\n;&]*\|(?!\|)/;
/** `set -e` ignores a negated command, and every command of an `&&` list but the last. */
const IGNORED_BY_ERREXIT = /^\s*! |&&/;
/** A condition, or a statement with more structure than `&&`. */
const NOT_A_CHECK =
  /^\s*(?:(?:if|elif|while|until|test|which|command -v|grep)\b|\[)|[;(){}]|\|\||&\s*$|&&\s*(?:continue|break|exit|return)\b/;
/** A single line whose author discards its result. */
const IGNORED_RESULT = /^[^\n]*; *(?:true|exit 0);?$/;
const EXPANSION = /\$\{[^{}\n]*\}|\$\([^()\n]*\)/g;
/** A line, with the lines that an operator at its end joins to it. */
const STATEMENT = /(?:(?:&&|\|)\s*|[^\n])+/g;

/** `command` with the shell options that make a failure of any statement, or of any stage of a pipeline, its result. */
export function toStrictScript(command: string): string {
  const masked = maskShellLiterals(command);
  const pipefail = PIPE.test(masked) && !LENIENT_PIPELINE.test(masked) ? 'set -o pipefail; ' : '';
  // A script that reads `$?` handles its failures itself, unless it only prints the value.
  const readsStatus = command.replace(/^\s*echo [^;&|>\n]*$/gm, '').includes('$?');
  const statements = masked.trim();
  if (!/[\n;]/.test(statements) || IGNORED_RESULT.test(statements) || readsStatus) return pipefail + command;

  // The text after the start of a here-document may be data.
  const [rewritable = ''] = masked.split(/^.*(?:<<|\bset \+e)/m, 1);
  const syntax = rewritable
    .replace(EXPANSION, (text) => '_'.repeat(text.length))
    .replace(/(?<!\S)#_*/g, (text) => ' '.repeat(text.length));
  let script = '';
  let offset = 0;
  for (const { 0: line, index } of syntax.matchAll(STATEMENT)) {
    const statement = line.trimEnd().replace(/(?<!;);$/, '');
    const text = command.slice(index, index + statement.length);
    script += command.slice(offset, index) + (NOT_A_CHECK.test(statement) ? text : toCheck(text, statement, !pipefail));
    offset = index + statement.length;
  }
  return `${pipefail}set -e; ${script}${command.slice(offset)}`;
}

/** `syntax` is the masked form of `text`. `lacksPipefail` is set if the script does not enable that option. */
function toCheck(text: string, syntax: string, lacksPipefail: boolean): string {
  if (/[&|]$/.test(syntax)) return text;
  const check = IGNORED_BY_ERREXIT.test(syntax) ? `${text} || exit` : text;
  const needsPipefail = lacksPipefail && PIPE.test(syntax) && !LENIENT_PIPELINE.test(syntax);
  return needsPipefail ? `set -o pipefail; ${check}; set +o pipefail` : check;
}
