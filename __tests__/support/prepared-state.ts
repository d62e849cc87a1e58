import { cpSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { createMemoryDirectory } from './scratch.js';

/** Copies the state of a GitHub deployment that has no run in progress: the fake, its repository and the logs. */
export function createSnapshot({ github, model, runs, reviewRequests }) {
  const repositoryDirectory = createMemoryDirectory();
  cpSync(github.repo.dir, repositoryDirectory, { recursive: true });
  const logs = { forgeRequests: github.requests, modelRequests: model.requests, runs, reviewRequests };
  return { repositoryDirectory, url: github.url, data: serialize({ records: github.exportRecords(), ...logs }) };
}

/** `deployment` must be new and have the snapshot's options. `script` is its model's script. */
export async function restoreSnapshot(deployment, { repositoryDirectory, url, data }, script) {
  const { github, model } = deployment;
  const { records, forgeRequests, modelRequests, runs, reviewRequests } = deserialize(data);
  cpSync(repositoryDirectory, github.repo.dir, { recursive: true });
  // The new fake has another port, and the progress comment is rendered from stored URLs.
  const replaceUrl = (text) => text.replaceAll(url, github.url);
  mapStrings(records.lists, replaceUrl);
  github.importRecords(records);
  const stateFile = { 'state.json': replaceUrl(github.repo.read('agent-state', 'state.json')) };
  github.repo.commit('refs/heads/agent-state', github.repo.head('agent-state'), stateFile, 'Restore', github.self);
  github.requests.push(...forgeRequests);
  model.requests.push(...modelRequests);
  deployment.runs.push(...runs);
  deployment.reviewRequests.push(...reviewRequests);
  // The script counts its requests.
  for (const request of modelRequests) await script(request);
}

/** Replaces each string in `object`, which may have cycles, with `transform(string)`. */
function mapStrings(object, transform, visited = new Set()) {
  if (visited.has(object)) return;
  visited.add(object);
  for (const [key, value] of Object.entries(object)) {
    if (typeof value === 'string') object[key] = transform(value);
    else if (value && typeof value === 'object') mapStrings(value, transform, visited);
  }
}
