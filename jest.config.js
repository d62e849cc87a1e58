const SELECT_SCRATCH = './__tests__/support/select-scratch.ts';

const createProject = (name, options) => ({
  displayName: name,
  testEnvironment: 'node',
  roots: ['__tests__'],
  testMatch: [`<rootDir>/__tests__/${name}/**/*.test.ts`],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '^.+\\.ts$': [
      '@swc/jest',
      { jsc: { parser: { syntax: 'typescript' }, target: 'es2023', experimental: { keepImportAttributes: true } } },
    ],
  },
  ...options,
  setupFilesAfterEnv: [
    './__tests__/support/v8-flags.ts',
    './__tests__/support/share-packages.ts',
    ...(options?.setupFilesAfterEnv ?? []),
  ],
});

export default {
  globalSetup: './__tests__/support/jest-setup.ts',
  // Most tests wait on child processes, so no core is reserved for Jest itself.
  maxWorkers: '100%',
  testTimeout: 600_000,
  testSequencer: './__tests__/support/sequencer.js',
  projects: [
    // No subprocess.
    createProject('unit'),
    // The source, with real git and fake servers.
    createProject('integration', {
      setupFilesAfterEnv: [SELECT_SCRATCH, './__tests__/support/delegate-git-spawns.ts'],
    }),
    // The bundle.
    createProject('e2e', {
      setupFiles: ['./__tests__/support/assert-fresh-bundle.ts'],
      setupFilesAfterEnv: [SELECT_SCRATCH],
    }),
  ],
};
