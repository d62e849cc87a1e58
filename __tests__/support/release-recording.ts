import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from '@jest/globals';
import { createTempDirectory, runGit, writeFiles } from './scratch.js';

// Restores what release 1 left on the GitHub fake or in a clone, so that tests need no old build. In a recording,
// `commits` is a `git fast-import` stream, `files` the stored state, and `nodes` the issues, pull requests and comments.

const FIXTURE_DIRECTORY = '__tests__/fixtures/release-1';
const STATE_BRANCH = 'agent-state';
const LOCAL_STATE_DIRECTORY = '.git/agent-action';
const RECORDED_SERVER_URL = 'https://github.example';
const ISO_TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?=(?:\.\d{3})?Z)/g;
/** The key of a block's comment ends with the block's time. */
const EPOCH_MILLISECONDS = /(?<=blocked:)\d{13}/g;

const readRecording = (name) => JSON.parse(readFileSync(join(FIXTURE_DIRECTORY, `${name}.json`), 'utf8'));

function importCommits(dir, stream) {
  execFileSync('git', ['fast-import', '--quiet'], { cwd: dir, input: stream });
}

/** Shifts all timestamps by whole seconds, so that the latest is one minute ago and no timeout has expired. */
function shiftTimestamps(text) {
  const latestMs = Math.max(...text.match(ISO_TIMESTAMP).map((timestamp) => Date.parse(`${timestamp}Z`)));
  const offsetMs = Math.floor((Date.now() - latestMs) / 1000) * 1000 - 60_000;
  return text
    .replace(ISO_TIMESTAMP, (timestamp) => new Date(Date.parse(`${timestamp}Z`) + offsetMs).toISOString().slice(0, 19))
    .replace(EPOCH_MILLISECONDS, (timeMs) => String(Number(timeMs) + offsetMs));
}

export function readStateBranch({ repo }) {
  return Object.fromEntries(repo.files(STATE_BRANCH).map((path) => [path, repo.read(STATE_BRANCH, path)]));
}

export function readLocalState(repoDir) {
  const directory = join(repoDir, LOCAL_STATE_DIRECTORY);
  const paths = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(directory, path), readFileSync(path, 'utf8')]));
}

function restoreNode(github, { databaseId, itemNumber, ...fields }) {
  const user = github.as(fields.author);
  const { title, body, branch, draft, commit } = fields;
  let node;
  if (fields.on)
    node = fields.on === 'pull' ? user.openPull({ title, body, branch, draft }) : user.openIssue({ title });
  else node = fields.kind === 'review' ? user.review(itemNumber, { body, commit }) : user.comment(itemNumber, body);
  // The state identifies processed feedback by a hash of the comment's id.
  if (node.databaseId !== databaseId) throw new Error(`Expected databaseId ${databaseId}, got ${node.databaseId}.`);
  for (const label of fields.labels ?? []) user.label(node, label);
  Object.assign(node, fields);
}

/** `deployment` must have an empty repository. */
export function restoreDeployment(deployment, name) {
  const { github } = deployment;
  const { commits, ...forge } = readRecording(`action-${name}`);
  const forgeText = shiftTimestamps(JSON.stringify(forge)).replaceAll(RECORDED_SERVER_URL, github.url);
  const { nodes, reviewRequests, files } = JSON.parse(forgeText);
  importCommits(github.repo.dir, commits);
  github.repo.commit(`refs/heads/${STATE_BRANCH}`, null, files, 'Restore the state', github.self);
  for (const node of nodes) restoreNode(github, node);
  deployment.reviewRequests.push(...reviewRequests);
  github.takeEvents();
}

/** Returns the directory of a new repository. */
export function restoreLocalRun(name) {
  const { commits, files } = readRecording(`local-${name}`);
  const repo = createTempDirectory();
  runGit(repo, 'init', '--quiet', '--initial-branch', 'main');
  importCommits(repo, commits);
  runGit(repo, 'reset', '--quiet', '--hard');
  writeFiles(join(repo, LOCAL_STATE_DIRECTORY), files);
  return repo;
}

/** Checks that each record in `directory` is unchanged or, if it is a log, was only appended to. */
export function expectRecordsPreserved(previousFiles, files, directory) {
  for (const [path, content] of Object.entries(previousFiles)) {
    // These files are rewritten, and are compared by value below.
    if (/(?:state\.json|run\.json|iterations\.jsonl|final-report\.md)$/.test(path)) continue;
    const preserved = /\.(?:jsonl|log)$/.test(path) ? files[path]?.slice(0, content.length) : files[path];
    expect([path, preserved]).toEqual([path, content]);
  }
  const [previousWork, work] = [previousFiles, files].map((all) => JSON.parse(all[`${directory}/task-state.json`]));
  expect(work.iterations.slice(0, previousWork.iterations.length)).toEqual(previousWork.iterations);
  expect(work.stories.slice(0, previousWork.stories.length)).toMatchObject(
    previousWork.stories.map(({ id, title }) => ({ id, title, done: true })),
  );
  const iterationLines = files[`${directory}/iterations.jsonl`].trim().split('\n');
  expect(iterationLines.map((line) => JSON.parse(line))).toEqual(work.iterations);
  expect(files[`${directory}/final-report.md`]).toContain('Add a greeting');
}
