type ShellOperator = '&&' | '||' | '|' | ';' | '&' | '\n';

const ALL_OPERATORS: ShellOperator[] = ['&&', '||', '|', ';', '&', '\n'];
/** An escaped character, a quoted string or a comment. An unterminated quote is an ordinary character. */
const LITERAL_TEXT = /\\[\s\S]|'[^']*'|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|#(?<=(?:^|(?<!\\)[ \t\n;&|(])#)[^\n]*/g;
/** The `&` of `2>&1` and `&>file`, and the `|` of `>|file`, belong to a redirection. */
const OPERATOR = /&&|\|\||(?<!>)\||(?<![<>|])&(?!>)|[;\n]/g;
const MASK_CHARACTER = '_';

export function quoteShellWord(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/**
 * Masks the escapes, quoted strings and comments of `script` and preserves its offsets, so that the remaining
 * metacharacters are shell syntax. A comment retains its `#`; an expansion inside double quotes appears as `$`.
 */
export function maskShellLiterals(script: string): string {
  return script.replace(LITERAL_TEXT, (text) => {
    if (text.startsWith('#')) return '#'.padEnd(text.length, MASK_CHARACTER);
    if (!text.startsWith('"')) return MASK_CHARACTER.repeat(text.length);
    return text.replace(/\\?[\s\S]/g, (token) => (/^[$`]/.test(token) ? '$' : MASK_CHARACTER.repeat(token.length)));
  });
}

/**
 * Splits `script` at each unquoted operator in `separators`, and removes line continuations. Returns the trimmed,
 * non-empty parts. Subshells, command substitutions and here-documents get no special treatment.
 */
export function splitShellCommands(script: string, separators = ALL_OPERATORS): string[] {
  const joinedScript = script.replace(LITERAL_TEXT, (text) => (text === '\\\n' ? '' : text));
  const commands: string[] = [];
  let start = 0;
  for (const { 0: operator, index } of maskShellLiterals(joinedScript).matchAll(OPERATOR)) {
    if (!separators.includes(operator as ShellOperator)) continue;
    commands.push(joinedScript.slice(start, index));
    start = index + operator.length;
  }
  return [...commands, joinedScript.slice(start)].map((command) => command.trim()).filter(Boolean);
}
