import { isSourceFile } from '../../source/extensions.js';
import { isTestPath } from '../../source/file-types.js';

/** `generated` also covers vendored and binary files. */
type FileKind = 'source' | 'test' | 'docs' | 'example' | 'config' | 'generated';

function toDirectoryPattern(names: string): string {
  return `(^|/)(${names})/`;
}

function toExtensionPattern(names: string): string {
  return `\\.(${names})$`;
}

function joinPatterns(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'), 'i');
}

const GENERATED = joinPatterns(
  toDirectoryPattern(
    'node_modules|bower_components|vendor(ed)?|third[_-]?party|extern|dist|_*generated_*|__snapshots__|\\.yarn',
  ),
  '[.-](min|bundle|pb|pb\\.gw|generated|gen|g)\\.\\w+$|_(pb2(_grpc)?|generated)\\.\\w+$',
  '(^|/)(package-lock\\.json|npm-shrinkwrap\\.json|pnpm-lock\\.yaml|go\\.sum)$',
  toExtensionPattern('lock|lockb|map|snap|png|jpe?g|gif|webp|ico|bmp|pdf|[ot]tf|woff2?|eot|mp[34]|wav|webm'),
  toExtensionPattern('zip|gz|tgz|bz2|xz|jar|class|so|dll|dylib|exe|wasm|bin|pyc|mo|npy|npz|pkl|parquet|db'),
);
const DOCS = joinPatterns(
  '^(docs?|documentation|website|changelog)/',
  toExtensionPattern('md|mdx|markdown|rst|adoc|(?<!cmakelists\\.|requirements\\.)txt|ipynb|po'),
  '(^|/)(readme|licen[cs]e|changelog|changes|authors|notice)$',
);
const EXAMPLE = joinPatterns(
  toDirectoryPattern('examples?|samples?|demos?|bench(es|marks?)?|playground|stories'),
  '\\.stories\\.',
);
const PACKAGE_DIRECTORY = /\/(java|kotlin|scala)\/.*\//;
/** Templates, styles and schemas, which a task changes as it does source code. */
const DECLARATIVE_SOURCE = /\.(erb|html?|s?css|sass|less|sql|tf|proto|graphql)$/i;
const TOOLING = /^\.|(^|\/)[^/]*\.conf(ig)?\.\w+$|^(setup\.py|gulpfile\.js|gruntfile\.js)$/i;
/** A fast pre-check that avoids `GENERATED_NOTICE` for most files. */
const GENERATED_WORD = /generated/i;
const GENERATED_NOTICE =
  /^\W*(?:code generated .* do not edit|@generated\b|(?:this (?:file|code) (?:is|was) )(?:auto(?:matically)?[- ]?)?generated\b|auto-?generated\b)/im;
const NEWLINE = 0x0a;
const HEADER_BYTES = 600;
const MINIFIED_LINE_BYTES = 5000;

export function classifyPath(path: string): FileKind {
  if (GENERATED.test(path)) return 'generated';
  if (isTestPath(path)) return 'test';
  if (DOCS.test(path)) return 'docs';
  // `com/example/` is a package name.
  if (EXAMPLE.test(path.replace(PACKAGE_DIRECTORY, '/'))) return 'example';
  return (isSourceFile(path) || DECLARATIVE_SOURCE.test(path)) && !TOOLING.test(path) ? 'source' : 'config';
}

export function hasGeneratedContent(content: Buffer): boolean {
  const header = content.toString('latin1', 0, HEADER_BYTES);
  const isMinified =
    content.length > MINIFIED_LINE_BYTES && !content.subarray(0, MINIFIED_LINE_BYTES).includes(NEWLINE);
  return isMinified || header.includes('\0') || (GENERATED_WORD.test(header) && GENERATED_NOTICE.test(header));
}

const KIND_KEYWORDS: [FileKind, RegExp][] = [
  ['docs', /\b(docs?|documentation|readme|changelog|typos?|spelling|tutorial)\b|ドキュメント|誤字|文档|错别字/i],
  // A request to fix something "and add a test" is about the source.
  ['test', /^\W*(tests?:|(add|write|fix)( \w+){0,2} tests?\b)|\b(flaky|missing tests?|test coverage)\b/i],
  ['test', /^[^、。，]*(テスト[をの]?(追加|作成)|(添加|补充)(单元)?测试)/],
  ['config', /\b(ci|workflow|dockerfile|bump|dependency|dependencies)\b/i],
  ['example', /\b(examples?|samples?|demo|benchmarks?)\b/i],
];

/** The file kinds that `title` refers to. They rank like source files. */
export function findRequestedKinds(title: string): FileKind[] {
  return KIND_KEYWORDS.filter(([, keywords]) => keywords.test(title)).map(([kind]) => kind);
}
