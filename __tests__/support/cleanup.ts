import { afterEach, expect } from '@jest/globals';
import { startModel } from '../fakes/model/server.js';
import { listenOnLoopback } from './loopback.js';

/** Resources that are closed after each test. */

const openResources = [];
afterEach(async () => {
  const entries = openResources.splice(0);
  await Promise.all(entries.map(({ resource }) => resource.close()));
  expect(entries.flatMap(({ listErrors }) => listErrors())).toEqual([]);
});

/** Closes `resource` after the test, and then fails the test if `listErrors` returns any. */
export function registerCleanup(resource, listErrors = () => []) {
  openResources.push({ resource, listErrors });
  return resource;
}

/** Fails the test if the model rejected a request. */
export async function startScriptedModel(script, acceptanceScript) {
  const model = await startModel(script, acceptanceScript);
  return registerCleanup(model, () => model.rejections);
}

/** Fails the test if the model rejected a request, or the fake forge crashed. */
export function registerDeployment(deployment) {
  return registerCleanup(deployment, () => [...deployment.model.rejections, ...deployment.host.crashes]);
}

/** Returns the server's port, unless it listens on a socket file. */
export async function startServer(handler, address) {
  return registerCleanup(await listenOnLoopback(handler, address)).port;
}
