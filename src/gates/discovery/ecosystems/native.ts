import { quoteShellWord } from '../../../process/shell-syntax.js';
import {
  type Ecosystem,
  extractRegistryHosts,
  LANGUAGE_DEFAULT,
  type ProjectFiles,
  toGateCommands,
} from '../project.js';

const TEST_OPTION = /(?:_|Build)(?:UNIT_?)?TEST(?:S|ING)?$/i;
const TEST_EXECUTABLE = /^[ \t]*add_executable\s*\(\s*((?:[\w-]+[-_]|unit)?tests?\d*|tests?[-_][\w-]+)\s/gim;
/** Options that need further tools or libraries, or that belong to one entry of a CI matrix. */
const SPECIAL_OPTION =
  /CUDA|FUZZ|BENCH|PERF|DISABLE|SKIP|NO_|SYSTEM|EXTERNAL|GTEST|SANITI|SAN$|VALGRIND|COVERAGE|WERROR|TIDY|DOC|MODULE|SHARED|STATIC|USE_|_CI$/i;

export function detectCmakeEcosystem(project: ProjectFiles): Ecosystem | null {
  const manifest = project.readText('CMakeLists.txt');
  if (!/^\s*project\s*\(/im.test(manifest)) return null;
  const isEnabledByCi = (name: string): boolean =>
    project.ciWorkflowText.includes(`-D${name}=ON`) && !project.ciWorkflowText.includes(`-D${name}=OFF`);
  const options = [...manifest.matchAll(/\boption\s*\(\s*(\w+)/gi)]
    .map(([, name = '']) => name)
    .filter((name) => (TEST_OPTION.test(name) || isEnabledByCi(name)) && !SPECIAL_OPTION.test(name));
  // `build` is often a committed directory of scripts.
  const output = project.findFile(/^build\//) ? 'cmake-build' : 'build';
  const configure = [`cmake -S . -B ${output}`, ...new Set(options.map((name) => `-D${name}=ON`))].join(' ');
  const hasTests = /\b(?:enable_testing|add_test|CTest)\b/i.test(manifest) || !!project.findFile(/^tests?\/CMakeLists/);
  // Small projects often build a test program without registering it with CTest.
  const testPrograms = [...manifest.matchAll(TEST_EXECUTABLE)].map(([, name]) => `${output}/${name}`);
  return {
    language: project.findFile(/\.(?:cc|cpp|cxx)$/) ? 'c++' : 'c',
    packageManager: 'cmake',
    programs: ['cmake'],
    hosts: [],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      build: `${configure} && cmake --build ${output} --parallel "$(getconf _NPROCESSORS_ONLN)"`,
      test: hasTests ? `ctest --test-dir ${output} --output-on-failure` : [...new Set(testPrograms)].join(' && '),
    }),
  };
}

export function detectDotnetEcosystem(project: ProjectFiles): Ecosystem | null {
  const listFiles = (pattern: RegExp): string[] => project.files.filter((path) => pattern.test(path));
  // The shortest name is usually the complete solution, as in App.sln beside App.Samples.sln.
  const [solution] = listFiles(/^[^/]+\.slnx?$/).sort((a, b) => a.length - b.length);
  const file = solution ?? project.findFile(/^[^/]+\.(?:cs|fs|vb)proj$/);
  if (!file) return null;
  const isAmbiguous = listFiles(/^[^/]+\.(?:slnx?|\w+proj)$/).length > 1;
  const target = isAmbiguous ? ` ${quoteShellWord(file)}` : '';
  const hasTests = !!solution || /Test\.Sdk|xunit|nunit|mstest|tunit/i.test(project.readText(file));
  const settings = project.readText(project.findFile(/^nuget\.config$/i) ?? 'nuget.config');
  return {
    language: 'csharp',
    packageManager: 'dotnet',
    programs: ['dotnet'],
    hosts: ['api.nuget.org', 'globalcdn.nuget.org', ...extractRegistryHosts(settings, /<add /)],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install: `dotnet restore${target}`,
      // `dotnet test` builds only the test projects and their references.
      build: `dotnet build${target} --no-restore`,
      test: hasTests && `dotnet test${target} --no-build`,
    }),
  };
}

export function detectSwiftEcosystem(project: ProjectFiles): Ecosystem | null {
  if (!project.hasFile('Package.swift')) return null;
  const manifest = project.readText('Package.swift');
  const hasTests = manifest.includes('.testTarget');
  return {
    language: 'swift',
    packageManager: 'swift',
    programs: ['swift'],
    // Swift packages are git repositories.
    hosts: extractRegistryHosts(manifest, /\burl:/),
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install: /\burl:/.test(manifest) && 'swift package resolve',
      build: !hasTests && 'swift build',
      test: hasTests && 'swift test',
    }),
  };
}
