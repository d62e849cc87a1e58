/** Groups of languages that share a toolchain, by the names that a request uses. */
const FAMILIES = {
  javascript: {
    names: ['javascript', 'typescript'],
    files: /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/,
    manifests: /^(?:package(?:-lock)?\.json|pnpm-.*\.yaml|(?:yarn|bun|deno)\.lockb?|(?:deno|tsconfig.*)\.jsonc?)$/,
    tools: /^(?:npm|npx|pnpm|pnpx|yarn|bunx?|node|deno|nr|turbo|nx|jest|vitest|eslint|tsc|prettier)$/,
  },
  python: {
    names: ['python'],
    files: /\.pyi?$/,
    manifests:
      /^(?:pyproject\.toml|setup\.cfg|(?:tox|pytest)\.ini|.*requirements.*\.txt|(?:uv|poetry|pixi)\.lock|pixi\.toml)$/,
    tools:
      /^(?:python[\d.]*|pip3?|uvx?|poetry|pdm|hatch|pipenv|pytest|tox|nox|ruff|mypy|pyright|black|isort|flake8|pylint|coverage)$/,
  },
  go: {
    names: ['go'],
    files: /\.go$/,
    manifests: /^go\.(?:mod|sum|work)$/,
    tools: /^(?:go|gofmt|gotestsum|golangci-lint|staticcheck)$/,
  },
  rust: { names: ['rust'], files: /\.rs$/, manifests: /^Cargo\.(?:toml|lock)$/, tools: /^(?:cargo|rustfmt)$/ },
  java: {
    names: ['java', 'kotlin', 'scala'],
    files: /\.(?:java|kt|scala|groovy)$/,
    manifests: /^(?:pom\.xml|.*\.gradle(?:\.kts)?|gradle\.properties)$/,
    tools: /^(?:\.\/)?(?:mvnw?|gradlew?)$/,
  },
  ruby: {
    names: ['ruby'],
    files: /\.rb$/,
    manifests: /^Gemfile|\.gemspec$/,
    tools: /^(?:bundle|ruby|rake|rspec|rubocop|bin\/rails)$/,
  },
  php: {
    names: ['php'],
    files: /\.php$/,
    manifests: /^composer\.|^phpunit\./,
    tools: /^(?:php|composer|(?:\.\/)?vendor\/bin\/.*)$/,
  },
  dotnet: {
    names: ['c#', 'csharp', 'f#'],
    files: /\.(?:cs|fs|vb)$/,
    manifests: /\.(?:slnx?|\wsproj|props)$/,
    tools: /^dotnet$/,
  },
  c: {
    names: ['c', 'c++'],
    files: /\.(?:c|cc|cpp|cxx|h|hpp)$/,
    manifests: /^CMakeLists\.txt$|\.cmake$/,
    tools: /^(?:cmake|ctest)$/,
  },
  elixir: { names: ['elixir'], files: /\.exs?$/, manifests: /^mix\.lock$/, tools: /^mix$/ },
  swift: { names: ['swift'], files: /\.swift$/, manifests: /^Package\.resolved$/, tools: /^swift$/ },
};

export type LanguageFamily = keyof typeof FAMILIES;

const FAMILY_NAMES = Object.keys(FAMILIES) as LanguageFamily[];
/** Languages without an ecosystem here. Only a project with no ecosystem, such as a Makefile, covers them. */
const OTHER_SOURCE_FILE = /\.(?:dart|zig|hs|ml|clj|erl|lua|jl|nim|cr|pl|pm|R)$/;

export function getLanguageFamily(language: string | null): LanguageFamily | undefined {
  return FAMILY_NAMES.find((family) => FAMILIES[family].names.includes(language ?? ''));
}

export function getSourceFamily(path: string): LanguageFamily | undefined {
  return FAMILY_NAMES.find((family) => FAMILIES[family].files.test(path));
}

export function getManifestFamily(fileName: string): LanguageFamily | undefined {
  return FAMILY_NAMES.find((family) => FAMILIES[family].manifests.test(fileName));
}

export function getToolFamily(program: string): LanguageFamily | undefined {
  return FAMILY_NAMES.find((family) => FAMILIES[family].tools.test(program));
}

export function isProjectSourceFile(path: string): boolean {
  return getSourceFamily(path) !== undefined || OTHER_SOURCE_FILE.test(path);
}
