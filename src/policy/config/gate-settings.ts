import { getBaseName, isFixture, isGenerated } from '../../source/file-types.js';
import { type ConfigSetting, flattenSettings } from './settings.js';

const GATE_CONFIG =
  /^(?:[tj]sconfig(?!.*(?:build|esm|cjs|lib|dist|prod|types)).*\.json|(?:jest|vitest|eslint|playwright|cypress|karma|ava|nyc)\.(?:\w+\.)?(?:config|conf|workspace)\.\w+|\.(?:eslint|mocha|nyc|c8|oxlint|coverage|pylint)rc(?:\.\w+)?|\.eslintignore|biome\.jsonc?|\.?(?:pytest|mypy)\.ini|\.flake8|pylintrc|\.?ruff\.toml|pyrightconfig\.json|\.golangci\.\w+|\.?(?:clippy|nextest|tarpaulin)\.toml|\.?codecov\.ya?ml|maven\.config|\.testcoverage\.ya?ml)$/;
/** General-purpose configuration files, each with the key paths that configure a gate. */
const SHARED_CONFIG: [RegExp, RegExp][] = [
  [/^package\.json$/, /^(?:jest|eslintConfig|eslintIgnore|nyc|c8|mocha|ava|xo)\b/],
  [/^vite\.config\./, /^test\b/],
  [/^next\.config\./, /^(?:typescript|eslint)\b/],
  [
    /^(?:pyproject\.toml|setup\.cfg|tox\.ini)$/,
    /^(?:tool\.)?(?:pytest|mypy|ruff|flake8|pylint|pyright|coverage|testenv\.commands)/,
  ],
  [/^Cargo\.toml$/, /\blints\b|^(?:lib|test|package)\.(?:test|doctest|autotests|harness)$/],
  [
    /^pom\.xml$/,
    /\.properties\.(?!.*(?:deploy|install|javadoc|gpg|source|site))|(?:surefire|failsafe|jacoco|checkstyle|pmd|spotbugs|compiler|\.plugin\.(?=conf)).*configuration\./,
  ],
  [/\.gradle(?:\.kts)?$/, /test|jacoco|checkstyle|pmd|spotbugs|lint|detekt/i],
];

export function isGateConfig(path: string): boolean {
  const name = getBaseName(path);
  const isConfig = GATE_CONFIG.test(name) || SHARED_CONFIG.some(([file]) => file.test(name));
  return isConfig && !isFixture(path) && !isGenerated(path);
}

export function parseGateSettings(path: string, text: string): ConfigSetting[] {
  const keyPattern = SHARED_CONFIG.find(([file]) => file.test(getBaseName(path)))?.[1];
  const isGateSetting = ({ path }: ConfigSetting): boolean =>
    (keyPattern?.test(path) ?? true) && !/^(?:dependencies|formatters)\b|\.isort\.|\.format\./.test(path);
  return isGateConfig(path) ? flattenSettings(path, text).filter(isGateSetting) : [];
}
