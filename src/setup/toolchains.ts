import { posix } from 'node:path';
import type { Discovery } from '../gates/discovery/discover.js';
import type { TemplateInput, Toolchain } from './template-types.js';

interface ToolchainIndicators {
  /** The values of `Discovery.language` for this toolchain. */
  languageNames: string[];
  manifests: string[];
  /** The files from which setup actions read the pinned version. */
  versionFiles: string[];
  /** Captures the version in a manifest. */
  versionPattern?: RegExp;
}

const INDICATORS: Record<Toolchain['language'], ToolchainIndicators> = {
  node: {
    languageNames: ['javascript', 'typescript'],
    manifests: ['package.json'],
    versionFiles: ['.nvmrc', '.node-version'],
    // `>=` is not matched: the minimum supported version is rarely the one that the development tools require.
    versionPattern: /"node"\s*:\s*"[\^~]?(\d+)/,
  },
  python: {
    languageNames: ['python'],
    manifests: ['pyproject.toml', 'setup.py', 'requirements.txt', 'Pipfile'],
    versionFiles: ['.python-version'],
    versionPattern: /^(?:requires-python|python|python_version)[ \t]*=[ \t]*["'][>=~^ ]{0,3}(3\.\d\d)/m,
  },
  go: { languageNames: ['go'], manifests: ['go.mod'], versionFiles: ['go.mod'] },
  rust: { languageNames: ['rust'], manifests: ['Cargo.toml'], versionFiles: ['rust-toolchain.toml', 'rust-toolchain'] },
  java: {
    languageNames: ['java', 'kotlin'],
    manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
    versionFiles: ['.java-version'],
    versionPattern:
      /(?:<(?:java\.version|maven\.compiler\.(?:release|source))>|LanguageVersion\.of\(|jvmToolchain\(|VERSION_)(?:1[._])?(\d+)/,
  },
};
const PINNED_VERSION = /^(?:go |v|channel *= *")?(\d+(?:\.\d+){0,2})/m;
const TOOL_VERSIONS = '.tool-versions';

/** Detects the checkout's toolchains. The one for the discovered `language` is first. */
export async function findToolchains(
  { paths, readFile }: Pick<TemplateInput, 'paths' | 'readFile'>,
  { root, language: mainLanguage, packageManager }: Pick<Discovery, 'root' | 'language' | 'packageManager'>,
): Promise<Toolchain[]> {
  const findExistingPaths = (names: string[], directories = [root]): string[] =>
    directories
      .flatMap((directory) => names.map((name) => posix.join(directory, name)))
      .filter((path) => paths.includes(path));
  const toolVersions = paths.includes(TOOL_VERSIONS) ? await readFile(TOOL_VERSIONS) : '';

  const toolchains: Toolchain[] = [];
  for (const [language, indicators] of Object.entries(INDICATORS) as [Toolchain['language'], ToolchainIndicators][]) {
    const isMain = indicators.languageNames.includes(mainLanguage ?? '');
    const manifests = findExistingPaths(indicators.manifests);
    if (!isMain && manifests.length === 0) continue;
    const [versionFile = null] = findExistingPaths(indicators.versionFiles, [root, '.']);
    const toolVersionPattern = new RegExp(`^${language}(?:js|lang)? +(?:[a-z]+-)?(\\d+(?:\\.\\d+){0,2})`, 'm');
    const versionMatch = versionFile
      ? PINNED_VERSION.exec(await readFile(versionFile))
      : (toolVersionPattern.exec(toolVersions) ??
        indicators.versionPattern?.exec((await Promise.all(manifests.map(readFile))).join('\n')));
    const toolchain = {
      language,
      versionFile,
      version: versionMatch?.[1] ?? null,
      packageManager: isMain ? packageManager : null,
    };
    toolchains.splice(isMain ? 0 : toolchains.length, 0, toolchain);
  }
  return toolchains;
}
