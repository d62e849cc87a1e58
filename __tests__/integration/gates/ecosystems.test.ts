import { expect } from '@jest/globals';
import { createGatesFixture, findGateResult } from '../../support/gates-fixture.js';
import { requirePrograms } from '../../support/programs.js';

/** In each project, the file that `source` names multiplies where its test expects a sum. None needs a registry. */
const PROJECTS = [
  {
    programs: ['ruby'],
    source: ['lib/add.rb', 'def add(a, b) = a * b\n'],
    files: {
      Rakefile: 'require "rake/testtask"\nRake::TestTask.new { |task| task.pattern = "test/*_test.rb" }\n',
      'test/add_test.rb':
        'require "minitest/autorun"\nrequire "add"\nclass AddTest < Minitest::Test\n  def test_sum = assert_equal(3, add(1, 2))\nend\n',
    },
  },
  {
    programs: ['composer', 'phpunit'],
    source: ['src/add.php', '<?php function add($a, $b) { return $a * $b; }\n'],
    files: {
      'composer.json': '{"autoload": {"files": ["src/add.php"]}, "repositories": [{"packagist.org": false}]}',
      'phpunit.xml':
        '<phpunit bootstrap="vendor/autoload.php"><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>',
      'tests/AddTest.php':
        '<?php class AddTest extends PHPUnit\\Framework\\TestCase { function testSum() { $this->assertSame(3, add(1, 2)); } }\n',
    },
  },
  {
    programs: ['cmake', 'cc'],
    source: ['add.c', 'int add(int a, int b) { return a * b; }\n'],
    files: {
      'CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.20)\nproject(add C)\nenable_testing()\nadd_executable(sum add.c tests/sum.c)\nadd_test(NAME sum COMMAND sum)\n',
      'tests/sum.c': 'int add(int, int);\nint main(void) { return add(1, 2) != 3; }\n',
    },
  },
  {
    programs: ['mix'],
    source: ['lib/add.ex', 'defmodule Add do\n  def add(a, b), do: a * b\nend\n'],
    files: {
      'mix.exs':
        'defmodule Add.MixProject do\n  use Mix.Project\n  def project, do: [app: :add, version: "1.0.0"]\nend\n',
      'test/test_helper.exs': 'ExUnit.start()\n',
      'test/add_test.exs':
        'defmodule AddTest do\n  use ExUnit.Case\n  test "sum", do: assert(Add.add(1, 2) == 3)\nend\n',
    },
  },
  {
    programs: ['deno'],
    source: ['add.js', 'export const add = (a, b) => a * b;\n'],
    files: {
      'deno.json': '{}',
      'add.test.js':
        'import { add } from "./add.js";\nDeno.test("sum", () => {\n  if (add(1, 2) !== 3) throw new Error("wrong sum");\n});\n',
    },
  },
  {
    programs: ['pixi'],
    source: ['add.js', 'exports.add = (a, b) => a * b;\n'],
    files: {
      'pixi.toml':
        '[workspace]\nname = "add"\nchannels = []\nplatforms = ["linux-64", "linux-aarch64", "osx-arm64"]\n[tasks]\ntest = "node --test"\n',
      'add.test.js':
        "require('node:test')('sum', () => require('node:assert').equal(require('./add.js').add(1, 2), 3));\n",
    },
  },
];

for (const { programs, source, files } of PROJECTS) {
  requirePrograms(...programs)(
    `${programs[0]}: a fix is verified by a test that fails on the base commit`,
    async () => {
      const [path, text] = source;
      const { evaluate, getStatus } = await createGatesFixture({ ...files, [path]: text });
      const evaluation = await evaluate({ [path]: text.replace(' * ', ' + ') });
      expect(findGateResult(evaluation, 'test').status).toBe('passed');
      expect(evaluation).toMatchObject({ passed: true, unverified: [], regression: { proven: true } });
      expect(getStatus()).toBe(`M ${path}`);
    },
  );
}

// .NET's test frameworks come only from NuGet, so this project has no tests.
requirePrograms('dotnet')('dotnet: the restore passes, and the build reports a compiler error', async () => {
  const framework = '<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>';
  const { evaluate } = await createGatesFixture({
    'Add.csproj': `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>${framework}</PropertyGroup></Project>`,
    'nuget.config': '<configuration><packageSources><clear /></packageSources></configuration>',
    'Add.cs': 'class Add { int Sum(int a, int b) => a + b; }',
  });
  const evaluation = await evaluate({ 'Add.cs': 'class Add { int Sum(int a) => a + b; }' });
  expect(findGateResult(evaluation, 'build').status).toBe('failed');
  expect(evaluation.runs.at(-1).output).toContain('error CS0103');
});
