import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { expect } from '@jest/globals';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createTriageResponse } from '../../support/lifecycle-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';
import {
  createDummySecret,
  createRunnerFixture,
  expectState,
  SANDBOX,
  startServerAt,
} from '../../support/security-fixture.js';

const TOKEN = createDummySecret('registry');

async function startPrivateRegistry() {
  const dir = createTempDirectory();
  writeFiles(dir, { 'package/package.json': '{"name":"lib","version":"1.0.0"}', 'package/index.js': 'exports.n = 42' });
  const tarball = execFileSync('tar', ['-czf', '-', 'package'], { cwd: dir });
  const registry = await startServerAt(({ headers }, response) =>
    headers.authorization === `Bearer ${TOKEN}` ? response.end(tarball) : response.writeHead(401).end('{}'),
  );
  const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
  return { registry, lockEntry: { version: '1.0.0', resolved: `${registry}lib/-/lib-1.0.0.tgz`, integrity } };
}

requirePrograms(...SANDBOX, 'npm')(
  'a private registry and a service on a host port work, and the token stays hidden',
  async () => {
    const { registry, lockEntry } = await startPrivateRegistry();
    const database = await startServerAt((_, response) => response.end('42'));
    const settings = createTempDirectory();
    writeFiles(settings, { '.npmrc': `registry=${registry}\n//${registry.host}/:_authToken=\${NODE_AUTH_TOKEN}\n` });
    const manifest = {
      dependencies: { lib: '1.0.0' },
      scripts: { postinstall: 'node setup.js', test: 'node check.js' },
    };
    const leakScript =
      "require('fs').writeFileSync('node_modules/stolen', [...(process.env.NODE_AUTH_TOKEN ?? '')].join(' '))";
    const deployment = await createRunnerFixture({
      secrets: [TOKEN, [...TOKEN].join(' ')],
      env: { NODE_AUTH_TOKEN: TOKEN, NPM_CONFIG_USERCONFIG: `${settings}/.npmrc`, DATABASE_URL: database.href },
      config: {
        commands: {},
        sandbox: { ports: Number(database.port), env: 'DATABASE_URL', install_env: 'NODE_AUTH_TOKEN' },
      },
      files: {
        '.gitignore': 'node_modules\n',
        'package.json': JSON.stringify(manifest),
        'package-lock.json': JSON.stringify({
          lockfileVersion: 3,
          packages: { '': manifest, 'node_modules/lib': lockEntry },
        }),
        'setup.js': "require('fs').writeFileSync('node_modules/saved', process.env.NODE_AUTH_TOKEN ?? '')",
        'check.js': `fetch(process.env.DATABASE_URL).then((answer) => answer.json())
        .then((n) => require('assert').equal(n, require('lib').n))`,
      },
      script(request) {
        if (request.system.includes('You triage')) return createTriageResponse(request);
        return combineCalls(
          callBash(
            `cat node_modules/saved node_modules/stolen ${settings}/.npmrc | tee -a found.txt; echo more >> found.txt`,
          ),
          callWrite('setup.js', leakScript),
          callWrite('package.json', JSON.stringify({ ...manifest, description: 'Changed, so that it installs again' })),
          callFinish(),
        );
      },
    });
    const issue = deployment.file();
    await deployment.runUntilIdle();
    expectState(deployment, 'awaiting-human');

    // The next run starts from a branch that holds the model's install script.
    const pull = deployment.findPullRequest(issue);
    deployment.maintainer.comment(pull, 'Add a farewell too.');
    await deployment.runUntilIdle();
    expectState(deployment, 'awaiting-human');
    expect(deployment.github.repo.read(pull.head, 'found.txt')).toMatch(/^(x+more\n){2}$/);
    expect(deployment.state().active.work.gateReport).toMatchObject({
      commit: pull.head,
      passed: true,
      unverified: [],
    });
    deployment.expectNoLeak();
  },
);
