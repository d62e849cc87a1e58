import {
  type Ecosystem,
  extractRegistryHosts,
  LANGUAGE_DEFAULT,
  type ProjectFiles,
  toGateCommands,
} from '../project.js';

/** The clippy flags in CI, if they are literal and apply to the whole project. */
const CLIPPY_IN_CI = /\bcargo clippy(?!.*--(?:fix|target |manifest|package)|.* -p )( [\w :=,-]+)$/m;
const MAVEN_HOSTS = ['repo.maven.apache.org', 'repo1.maven.org'];
const GRADLE_HOSTS = ['plugins.gradle.org', 'plugins-artifacts.gradle.org', 'services.gradle.org', 'dl.google.com'];

export function detectGoEcosystem(project: ProjectFiles): Ecosystem | null {
  if (!project.hasFile('go.mod')) return null;
  const test = /\bgo test .*-short\b/.test(project.ciWorkflowText) ? 'go test -short' : 'go test';
  return {
    language: 'go',
    packageManager: 'go',
    programs: ['go'],
    hosts: ['proxy.golang.org', 'sum.golang.org'],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install: project.hasFile('go.sum') && !project.hasFile('vendor/modules.txt') && 'go mod download',
      lint:
        (!!project.findFile(/^\.golangci\.\w+$/) || project.ciWorkflowText.includes('golangci-lint')) &&
        'golangci-lint run',
      typecheck: 'go vet ./...',
      test: `${test} ./...`,
      coverage: `${test} -coverprofile=coverage.out ./...`,
    }),
  };
}

export function detectRustEcosystem(project: ProjectFiles): Ecosystem | null {
  const manifest = project.readText('Cargo.toml');
  if (!project.hasFile('Cargo.toml')) return null;
  const scope = /^\[workspace\]/m.test(manifest) ? ' --workspace' : '';
  const clippyFlags = CLIPPY_IN_CI.exec(project.ciWorkflowText)?.[1] ?? scope;
  return {
    language: 'rust',
    packageManager: 'cargo',
    programs: ['cargo'],
    hosts: ['crates.io', 'index.crates.io', 'static.crates.io', 'static.rust-lang.org'],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      lint: `cargo clippy${clippyFlags}`,
      // Cargo downloads dependencies during the build, but only the install may access a dependency's git host.
      install: /\bgit *= *"/.test(manifest) && 'cargo fetch',
      typecheck: `cargo check${scope}`,
      // Without `--no-fail-fast`, one pre-existing failure would mask all later test targets.
      test: `cargo test${scope} --no-fail-fast`,
      coverage: project.ciWorkflowText.includes('llvm-cov') && `cargo llvm-cov${scope} --lcov --output-path lcov.info`,
    }),
  };
}

export function detectMavenEcosystem(project: ProjectFiles): Ecosystem | null {
  if (!project.hasFile('pom.xml')) return null;
  const maven = project.hasFile('mvnw') ? './mvnw' : 'mvn';
  const repositories = project
    .readText('pom.xml')
    .split(/<(?:pluginR|r)epository>/)
    .slice(1);
  const runsVerify = /(?:\bmvnw?\s|<defaultGoal>).*\b(?:verify|install)\b/.test(
    project.ciWorkflowText + project.readText('pom.xml'),
  );
  return {
    language: 'java',
    packageManager: 'maven',
    programs: maven === 'mvn' ? ['java', 'mvn'] : ['java'],
    hosts: [...MAVEN_HOSTS, ...repositories.flatMap((text) => extractRegistryHosts(text, /<url>/).slice(0, 1))],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, { test: `${maven} -B ${runsVerify ? 'verify' : 'test'}` }),
  };
}

export function detectGradleEcosystem(project: ProjectFiles): Ecosystem | null {
  const buildFile = project.findFile(/^(?:build|settings)\.gradle(?:\.kts)?$/);
  if (!buildFile) return null;
  const gradle = project.hasFile('gradlew') ? './gradlew' : 'gradle';
  const runsCheck = /\bgradlew?\b(?:.*\n *-\S)*.*\s+(?:check|build)(?:\s|$)/m.test(project.ciWorkflowText);
  return {
    language: project.findFile(/\.kt$/) ? 'kotlin' : 'java',
    packageManager: 'gradle',
    programs: gradle === 'gradle' ? ['java', 'gradle'] : ['java'],
    hosts: [...MAVEN_HOSTS, ...GRADLE_HOSTS, ...extractRegistryHosts(project.readText(buildFile), /\bmaven\b/)],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      // The wrapper downloads Gradle from a host that only the install may access.
      install: project.hasFile('gradlew') && './gradlew --version',
      test: `${gradle} ${runsCheck ? 'check' : 'test'}`,
    }),
  };
}
