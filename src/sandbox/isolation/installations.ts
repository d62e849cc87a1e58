import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isMavenSettingsCredentialFree } from './registry-config.js';

const LIBRARIES = /^(bin|lib|lib64|libexec|include|share)$/;
/** Go and conda use directories of any name. Their settings files may hold credentials. */
const ALL_BUT_SETTINGS = /^(?!\.|condarc)/;

/** A toolchain is identified by a path that only it has. `parts` matches the entries that it needs beside LIBRARIES. */
const TOOLCHAINS: { markers: string[]; parts?: RegExp }[] = [
  { markers: ['src/runtime/proc.go', 'conda-meta'], parts: ALL_BUT_SETTINGS },
  { markers: ['pyvenv.cfg'], parts: /^pyvenv\.cfg$/ },
  { markers: ['lib/jrt-fs.jar', 'jre/lib/rt.jar'], parts: /^(conf|jmods|release|jre)$/ },
  { markers: ['bin/m2.conf'], parts: /^boot$/ },
  { markers: ['bin/erl'], parts: /^(erts-[\d.]+|releases)$/ },
  { markers: ['Cellar'], parts: /^(Cellar|opt)$/ },
  { markers: ['tools/image/node'], parts: /^tools$/ },
  // Version managers, many of which are git checkouts.
  { markers: ['shims', 'libexec'], parts: /^(shims|versions?|plugins|installs|\w+env\.d)$/ },
  { markers: ['bin/node', 'bin/python3', 'bin/ruby', 'bin/yarn.js'] },
];
/** The launchers of Maven, Groovy and sbt read these. */
const LAUNCHER_SETTINGS = ['conf/logging', 'conf/groovy-starter.conf', 'conf/sbtopts', 'conf/sbtconfig.txt'];
const MAVEN_SETTINGS = ['conf/settings.xml', 'conf/toolchains.xml'];
const PROJECT_MARKER =
  /^(\.(git|hg|svn|env)|package\.json|pyproject\.toml|setup\.py|requirements\.txt|go\.mod|Cargo\.toml|Gemfile|composer\.json|mix\.exs|pom\.xml|build\.(gradle(\.kts)?|sbt)|Makefile|CMakeLists\.txt|Dockerfile)$/;

/**
 * The paths under `prefix` that the programs in `prefix`/bin need. Its other files may be credentials, as in ~/.cargo.
 * A source project yields nothing, and an unknown toolchain only its libraries.
 */
export function listInstallationPaths(prefix: string): string[] {
  const hasEntry = (path: string): boolean => existsSync(join(prefix, path));
  const toolchains = TOOLCHAINS.filter(({ markers }) => markers.some(hasEntry));
  if (toolchains.length === 0 && isSourceProject(prefix)) return [];
  const patterns = [LIBRARIES, ...toolchains.flatMap(({ parts }) => parts ?? [])];
  const names = listEntries(prefix).flatMap(({ name }) => (patterns.some((pattern) => pattern.test(name)) ? name : []));
  const mavenSettings = hasEntry('bin/m2.conf') ? MAVEN_SETTINGS.map((path) => join(prefix, path)) : [];
  return [
    ...[...names, ...LAUNCHER_SETTINGS.filter(hasEntry)].map((path) => join(prefix, path)),
    ...mavenSettings.filter(isMavenSettingsCredentialFree),
  ];
}

export function isSourceProject(directory: string): boolean {
  return listEntries(directory).some(({ name }) => PROJECT_MARKER.test(name));
}

/** Empty for a directory that is missing or unreadable. */
export function listEntries(directory: string) {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return [];
  }
}
