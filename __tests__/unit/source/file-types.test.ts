import { expect, test } from '@jest/globals';
import { isCollectedByRunner, isFixture, isTestCode, isTestPath } from '../../../src/source/file-types.js';

test.each([
  ['src/cart.test.ts', true, true, true],
  ['pkg/store_test.go', true, true, true],
  ['shop/test_cart.py', true, true, true],
  ['src/test/java/CartTest.java', true, true, true],
  ['test/helpers.js', true, true, false],
  ['Tests/helper.py', true, true, false],
  ['conftest.py', true, true, false],
  ['src/cart/tests.rs', true, true, false],
  ['pkg/testdata/sample_test.go', true, true, false],
  ['lib/cart_spec.rb', true, false, false],
  ['Shop/CartTests.cs', true, false, false],
  ['xmltest.cpp', true, false, false],
  ['src/unittests.c', true, false, false],
  ['src/attest.c', false, false, false],
  ['src/__snapshots__/cart.snap', true, false, false],
  ['.github/workflows/test-builds.yml', false, false, false],
  ['test_helpers.go', false, false, false],
  ['src/contest.py', false, false, false],
  ['src/latest/Latest.cs', false, false, false],
  ['api/open_spec.go', false, false, false],
  ['src/main/java/TestRunner.java', false, false, false],
])('%s: isTestPath=%s, isTestCode=%s, isCollectedByRunner=%s', (path, ...expected) => {
  expect([isTestPath(path), isTestCode(path), isCollectedByRunner(path)]).toEqual(expected);
});

test.each([
  ['tests/expected.txt', true],
  ['tests/fixtures/requirements/base.txt', true],
  ['tests/requirements/cases/empty.txt', true],
  ['tests/requirements/py3.txt', false],
  ['tests/dev-requirements.txt', false],
  ['tests/CMakeLists.txt', false],
  ['tests/pom.xml', false],
  ['test/tsconfig.build.json', false],
  ['test/.eslintrc.json', false],
])('%s: isFixture=%s', (path, expected) => {
  expect(isFixture(path)).toBe(expected);
});
