/** Finds passwords and keys that have no format of their own, by their context. Every quantifier is bounded. */

interface CredentialMatch {
  index: number;
  length: number;
}

/** A password may contain an unescaped `@`, where the last one ends it, or the slashes of base64. */
const URL_PASSWORD =
  /:\/\/(?<user>[^\s/:@"'`<>]{0,128}):(?<value>[^\s/"'`<>\\]{6,512}|[\w+/=]{12,512})@(?=[\w[$<{-])/dg;
const PASSWORD_NAME = /pass(?:word|wd|phrase)|[_.-](?:pass|pwd?)|\bpwd|secret(?:[_-]?key(?:_base)?)?/;
const KEY_NAME = /(?:api|access|private|auth|signing|encryption|master|license)[_-]?key|token|_auth/;
/** `=`, `:`, `:=` or `=>` after any closing quote or Markdown emphasis; an XML tag's end; or "is", in prose. */
const OPERATOR = /[\\"'`*\]]{0,3}[ \t]{0,40}(?::=|=>|=|:(?=[\s\\"'`*]))\*{0,2}[ \t]{0,40}|>| is /;
/** Ends before the next parameter of a query or a connection string, or the next minified assignment. */
const VALUE = /(?:(?![&;,][\w.$]{1,40}=)[\w!#$%&*+,./:;=?@^|~-]){8,4096}/;
const ASSIGNMENT = new RegExp(
  `(?:(?<password>${PASSWORD_NAME.source})|${KEY_NAME.source})(?<operator>${OPERATOR.source})` +
    `(?<quote>\\\\?["'\`])?(?<value>${VALUE.source})`,
  'dgi',
);
/** An `Authorization` header, or a command line option. */
const ARGUMENT = new RegExp(
  `(?:authorization[\\\\"'\\]:= ]{1,8}(?:bearer|basic|token) |--(?:password|token|api-key|secret) |(?<= )(?:-u|--user) [\\w.@-]{1,64}:)` +
    `["']?(?<value>${VALUE.source})`,
  'dgi',
);

/** Names the password of a service or an account, and so no form label, route or error code. */
const SERVICE_PASSWORD_NAME =
  /(?:db|database|datasource|jdbc|pg|sql|redis|mongo|smtp|mail|ldap|ftp|ssh|amqp|proxy|keystore|admin)[_.-]?pass(?:word|wd)?/;
/** A whole line of a configuration file. Where a word could be a variable, as after ` = `, it must be quoted. */
const SETTING = new RegExp(
  `${SERVICE_PASSWORD_NAME.source}(?<=^[\\w \\t"'+.-]{0,100})["']?(?:(?:=|: {1,40})["']?| {1,40}= ["'])` +
    `(?<value>[a-z\\d]{6,64})(?=["'],?[ \\t]{0,40}(?:#|$)|[ \\t]{1,40}#|[ \\t]{0,40}$)`,
  'dgim',
);
const ACCOUNT_SETTING = /(?:user|name|database|db)["']? ?[:=] {0,40}["']?(\w{1,64})/gi;
const CONTEXT_CHARS = 300;
/** A type or a validation rule in place of a value. */
const SCHEMA_WORD =
  /^(?:string|secretstr|boolean|number|integer|varchar|required|optional|nullable|undefined|unknown|hidden|masked|encrypted|enabled|disabled|prompt|missing|generated?|random)$/i;

/** A version, a date, a color or an Ethereum address. */
const TYPED_VALUE =
  /^(?:workspace:|npm:)?[~^=v]?\d+\.\d+\.\d+(?:[-+][\w.-]+)?$|^\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+)?$|^#[\da-f]{8}$|^0x[\da-f]{40}$/i;
/** Before `password` or `pass`, names an action, an error or a processing stage. */
const NON_CREDENTIAL_QUALIFIER =
  /(?:reset|forgot|change|update|generate|show|hide|invalid|incorrect|wrong|weak|missing|expired|first|second|last|render|shadow)[_.-]?$/i;
const PAGINATION_QUALIFIER = /(?:page|next|continuation)[_.-]?$/i;
const MAX_QUALIFIER_CHARS = 16;

/** A variable, a format specifier, a template, a mask or an ellipsis. */
const REFERENCE = /^[$%#@:*.~/&!-]\{?[A-Za-z_./]*\d?$|^[$%][A-Z_\d]+%?$|^%[sdvq(]|[${}[\]()]{2}|^[{[(]|\.\.\.|…|\*\*/;
/** A URL, a path, a member expression or a resource name, which references a secret without containing it. */
const LOCATION =
  /^\w+:\/\/|^arn:|^[~.]{0,2}\/[\w.-]+\/|^(?:[a-z\d_.-]+\/)+[\w.-]+$|^[$@]?[A-Za-z_]\w*(?:(?:[?!]?\.|::|->)[A-Za-z_]\w*)+!?$/;
/** A longer value is a location only if it starts as a directory does, since base64 has slashes too. */
const LONG_PATH = /^[~.]{0,2}\/(?:[a-z]{2,}|Users)\/[\w.-]+\//;
const MAX_LOCATION_CHARS = 64;
const CONSTANT_NAME = /^\$?[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
const TECHNICAL_TERM =
  /base(?:32|58|64)|sha(?:1|256|384|512)|md5|utf(?:8|16)|oauth[12]|auth0|x509|ed25519|[aehr]{1,2}s(?:128|256|512)|pkcs\d{1,2}|argon2(?:id?|d)?|pbkdf2|int(?:8|16|32|64)|k8s|e2e|2fa|ec2/gi;
const SAMPLE_WORD =
  /(?:^|[^a-z])(?:test|fake|dummy|sample|mock|demo|dev|invalid|wrong|insert|replace|change|your|not)(?:[^a-z]|$)/;
const GENERIC_WORDS =
  /pass(?:word|wd|w0rd|phrase)?|p@ssw[o0]rd|secret|token|key|pwd?|user(?:name)?|admin|root|guest|test(?:ing)?|personal|access|local|default|some|new|old|the|my|db|app|api|foo|bar|baz|postgres(?:ql)?|sql|mongo|redis|abc(?:def?)?|1234?5?6?7?8?9?0?|\d$|[\W_]/gi;
const PRODUCT_DEFAULT = /^(?:mariadb|rabbitmq|minioadmin|oracle|changeit|android|docker|homestead|develop(?:ment)?)$/;
const SEQUENCE = /12345|abcde/i;
const PASSPHRASE = /^[a-z]{3,}(?:-[a-z]{3,}){2,}$|^[a-z]{16,}$/;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const MIN_KEY_CHARS = 16;

export function* findCredentials(text: string): Generator<CredentialMatch> {
  for (const match of text.matchAll(URL_PASSWORD)) {
    const { user, value = '' } = match.groups ?? {};
    const isPort = /^\d{1,5}(?:[/?#,]|$)/.test(value);
    if (value !== user && !isPort && !isPlaceholder(value)) yield locateValue(match, value);
  }
  for (const match of text.matchAll(ASSIGNMENT)) {
    const value = trimValue(match);
    const isLocation = (value.length < MAX_LOCATION_CHARS ? LOCATION : LONG_PATH).test(value);
    if (!isPlaceholder(value) && !isLocation && isAssignedSecret(match, value)) yield locateValue(match, value);
  }
  for (const match of text.matchAll(SETTING)) {
    const { value = '' } = match.groups ?? {};
    if (isWordPassword(value) && !isAccountName(match, value)) yield locateValue(match, value);
  }
  for (const match of text.matchAll(ARGUMENT)) {
    const value = trimValue(match);
    if (!isPlaceholder(value) && isRandom(value)) yield locateValue(match, value);
  }
}

function locateValue(match: RegExpExecArray, value: string): CredentialMatch {
  return { index: match.indices?.groups?.value?.[0] ?? match.index, length: value.length };
}

/** Punctuation after an unquoted value belongs to the sentence or the statement. */
function trimValue({ groups: { quote, value = '' } = {} }: RegExpExecArray): string {
  return quote ? value : value.replace(/[.,;:]{1,3}$/, '');
}

/** The less the context proves that `value` is a literal password, the more random it has to be. */
function isAssignedSecret(match: RegExpExecArray, value: string): boolean {
  const { password, operator = '', quote, value: untrimmed } = match.groups ?? {};
  const nextCharacter = match.input[match.index + match[0].length] ?? '';
  if (operator === '>' && nextCharacter !== '<') return false;
  if (!quote && /[([{]/.test(nextCharacter)) return false;
  if (TYPED_VALUE.test(value)) return false;
  const qualifier = match.input.slice(Math.max(0, match.index - MAX_QUALIFIER_CHARS), match.index);
  if (!password) return value.length >= MIN_KEY_CHARS && isRandom(value) && !PAGINATION_QUALIFIER.test(qualifier);
  if (isRandom(value)) return true;
  if (NON_CREDENTIAL_QUALIFIER.test(qualifier)) return false;
  const mayBeCode = untrimmed !== value || /[)\]}]/.test(nextCharacter) || /[\t ]:?=| is /.test(operator);
  if (quote ? nextCharacter === ' ' : mayBeCode) return false;
  const isEnvironmentVariable = password === password.toUpperCase();
  if (isEnvironmentVariable && PASSPHRASE.test(value)) return !/pass|secret|key/.test(value);
  // `secret: tls-cert-2` names a resource.
  const mayBeName = !isEnvironmentVariable && /secret/i.test(password) && /^[a-z\d_-]+$/.test(value);
  const hasDigitOrSymbol = /\d|[!@#%^&*]\w/.test(value.replace(TECHNICAL_TERM, ''));
  return !mayBeName && /[A-Za-z]/.test(value) && (hasDigitOrSymbol || countUnpronounceableWords(value) >= 2);
}

/** A disposable service, as in a Compose file, uses one word for its user, its database and its password. */
function isAccountName({ input, index }: RegExpExecArray, value: string): boolean {
  const context = input.slice(Math.max(0, index - CONTEXT_CHARS), index + CONTEXT_CHARS);
  return [...context.matchAll(ACCOUNT_SETTING)].some(([, name]) => name === value);
}

/** Mixed case is an identifier or a label, unless digits end it. */
function isWordPassword(value: string): boolean {
  const isWord = /^(?:[a-z]+\d*|[A-Z][a-z]+\d+)$/.test(value) && !/pass|pwd|secret/i.test(value);
  return isWord && !SCHEMA_WORD.test(value) && !PRODUCT_DEFAULT.test(value) && !isPlaceholder(value);
}

function isPlaceholder(value: string): boolean {
  if (REFERENCE.test(value) || CONSTANT_NAME.test(value) || value.replace(GENERIC_WORDS, '') === '') return true;
  const words = value.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  return (SAMPLE_WORD.test(words) || SEQUENCE.test(value)) && !isRandom(value);
}

/** Identifiers seldom alternate between letters and digits, and most of their words have a vowel. */
function isRandom(value: string): boolean {
  const transitions = value.replace(TECHNICAL_TERM, '').match(/[A-Za-z](?=\d)|\d(?=[A-Za-z])/g) ?? [];
  return transitions.length >= 3 || countUnpronounceableWords(value) >= 3;
}

function countUnpronounceableWords(value: string): number {
  if (!/[a-z][A-Z]/.test(value)) return 0;
  return (value.replace(TECHNICAL_TERM, '').match(WORD) ?? []).filter((word) => !/[aeiouy]/i.test(word)).length;
}
