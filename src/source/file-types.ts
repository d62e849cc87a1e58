import { SETTINGS_PATHS } from '../domain/config.js';

// Classifies files by path only.

export type Language = 'js' | 'python' | 'go' | 'rust' | 'java';

const EXTENSIONS: [Language, RegExp][] = [
  ['js', /\.(?:[cm]?[jt]sx?|vue|svelte)$/],
  ['python', /\.pyi?$/],
  ['go', /\.go$/],
  ['rust', /\.rs$/],
  ['java', /\.(?:java|kt)$/],
];

const CI_DIRECTORY =
  /^\.(?:github\/(?:workflows|actions)|(?:gitea|forgejo)\/workflows|gitlab\/ci|circleci|buildkite|woodpecker|teamcity|tekton|semaphore|azure-pipelines|ci)\//;
const CI_FILE =
  /^(?:.*\.gitlab-ci\.ya?ml|Jenkinsfile.*|CODEOWNERS|\.?(?:travis|drone|appveyor|woodpecker|cirrus|cloudbuild|buildspec|bitbucket-pipelines|azure-pipelines.*)\.ya?ml)$/;
const ENV_FILE = /(?:^|\/)(?:\.env(?:[._-][^/]+)?|\.envrc|[^/]+\.env)$/i;
const KEY_FILE =
  /(?:^|\/)(?:id_(?:rsa|dsa|ecdsa|ed25519)|\.netrc|\.pypirc|\.git-credentials|\.htpasswd|\.aws\/credentials|\.?(?:secrets?|credentials)\.(?:json|ya?ml|toml)|master\.key|[^/]+\.(?:p12|pfx|jks|keystore))$/i;
const EXAMPLE = /(?:^|[._-])(?:example|sample|template|tpl|tmpl|dist|defaults?|schema)s?(?:[._-]|$)/i;
const DOCUMENT =
  /\.(?:md|mdx|rst|adoc)$|^docs?\/|(?:^|\/)(?:README|LICEN[SC]E|CHANGE(?:LOG|S)|AUTHORS|NOTICE|NOTES)(?:\.txt)?$/i;
const FIXTURE =
  /(?:^|\/)(?:__snapshots__|__fixtures__|__mocks__|(?:test[-_]?)?fixtures?|test[-_]?data|goldens?|cassettes|[^/]+-snapshots|src\/test\/resources)\/|\.(?:snap|golden|ambr)$|[._](?:fixtures?|expected|approved|golden)\.\w+$/i;
const TEST_DATA = /\.(?:json|jsonl|ya?ml|xml|csv|tsv|txt|html|out|stdout|stderr|png|svg|bin|sql)$/i;
/** Manifests and configuration that have the extension of test data. */
const BUILD_FILE =
  /(?:^|\/)(?:(?:package|[jt]sconfig|\.)[^/]*|(?:composer|deno)\.json|pom\.xml|CMakeLists\.txt|(?:docker-)?compose\.ya?ml|[\w.-]*(?:requirements|constraints)[\w.-]*(?:\/[\w.-]+)?\.txt)$/;
const TEST_DIRECTORY = /^testing\/|(?:^|\/)(?:_{0,2}tests?_{0,2}|specs?|e2e|cypress|[\w-]{1,40}[-_]tests?)\//i;
/** Setup files, helpers and Rust test modules. A Go file without the `_test` suffix is production code. */
const TEST_SUPPORT_FILE =
  /(?:^|\/)(?:conftest\.py|(?:(?:jest|vitest)[.-]setup|setupTests|test[_-](?:helper|util)s?(?!\.go))\.\w+|(?:\w+_)?tests?\.rs)$/;
/** Common test file names, for file types that `RUNNER_FILE_PATTERNS` does not cover. */
const GENERIC_TEST_NAME = /(?:^|\/)(?:test[_-][^/]+|tests?\.\w+)$|(?:[._-](?:tests?|spec)|[a-z]Tests?)\.\w+$/;
/** A C or C++ test program beside the source, such as `xmltest.cpp`. Some English words also end in "test". */
const C_TEST_NAME = /(?:^|\/)(?:smoke|(?!(?:la|con|at|pro|de|grea|shor|fas)test)[a-z]+tests?)\.c(?:c|pp|xx)?$/;
const GENERATED =
  /(?:^|\/)(?:node_modules|vendor|third_party|dist|_*generated_*)\/|\.min\.js$|\.pb\.go$|_pb2\w*\.pyi?$|[._]gen(?:erated)?\.\w+$/;
const LOCK_FILE =
  /(?:^|\/)(?:[^/]+\.lock[b]?|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lockfile)$/;

/** The file name patterns that each language's default test runner collects. */
const RUNNER_FILE_PATTERNS: Record<Language, RegExp> = {
  js: /(?:[._-](?:test|spec|cy)s?(?:-d)?|(?:^|\/)test(?:-[^/.]+)?)\.[cm]?[jt]sx?$|(?:^|\/)__tests__\//,
  python: /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests?)\.py$/,
  go: /^(?!(?:.*\/)?(?:[_.]|testdata\/)).*_test\.go$/,
  rust: /(?:^|\/)tests\/[^/]+\.rs$/,
  java: /(?:^|\/)(?:Test[^/]*|[^/]*(?:Tests?|TestCase|IT))\.(?:java|kt)$/,
};

export const getBaseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The name that a module shares with its test file: `cart` for `cart.ts`, `cart.test.ts` and `test_cart.py`. */
export function getModuleName(path: string): string {
  return getBaseName(path)
    .replace(/^test_|(?:_test)?(?:\..*)?$/g, '')
    .toLowerCase();
}

export function getLanguage(path: string): Language | undefined {
  return EXTENSIONS.find(([, extension]) => extension.test(path))?.[0];
}

export function isAgentSettings(path: string): boolean {
  return SETTINGS_PATHS.includes(path.toLowerCase());
}

export function isCiConfig(path: string): boolean {
  const matchesCiPath = CI_DIRECTORY.test(path) || CI_FILE.test(getBaseName(path));
  return isAgentSettings(path) || (matchesCiPath && !isDocument(path) && !FIXTURE.test(path));
}

export function isSecretStore(path: string): boolean {
  if (getLanguage(path) || isDocument(path) || isExample(path)) return false;
  return ENV_FILE.test(path) || (KEY_FILE.test(path) && !isTestCode(path) && !isFixture(path));
}

export const isDocument = (path: string): boolean => DOCUMENT.test(path) && !TEST_DIRECTORY.test(path);
export const isExample = (path: string): boolean => EXAMPLE.test(getBaseName(path));
export const isLockFile = (path: string): boolean => LOCK_FILE.test(path);
export const isGenerated = (path: string): boolean => GENERATED.test(path) || isLockFile(path);

export function isFixture(path: string): boolean {
  if (/(?:^|\/)README[^/]*$/i.test(path) || (/\.(?:test|spec)\.\w+$/.test(path) && getLanguage(path))) return false;
  return FIXTURE.test(path) || (TEST_DIRECTORY.test(path) && TEST_DATA.test(path) && !BUILD_FILE.test(path));
}

/** Whether the default test runner of the file's language collects `path` by its name. */
export function isCollectedByRunner(path: string): boolean {
  const language = getLanguage(path);
  if (language === 'java' && path.includes('src/main/')) return false;
  return language !== undefined && RUNNER_FILE_PATTERNS[language].test(path) && !isGenerated(path);
}

/** Whether `path` belongs to the tests: a test file, support code or test data, in any language. */
export function isTestPath(path: string): boolean {
  if (TEST_DIRECTORY.test(path) || TEST_SUPPORT_FILE.test(path) || FIXTURE.test(path)) return true;
  if (C_TEST_NAME.test(path)) return true;
  return getLanguage(path) ? isCollectedByRunner(path) : GENERIC_TEST_NAME.test(path) && !isCiConfig(path);
}

/** A test path in a language that `parseSource` supports. */
export function isTestCode(path: string): boolean {
  return getLanguage(path) !== undefined && isTestPath(path);
}

/** Documentation, tests, fixtures and generated files. */
export function isNonProductFile(path: string): boolean {
  return isDocument(path) || isTestCode(path) || isFixture(path) || isGenerated(path);
}
