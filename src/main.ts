#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { configureProxy } from './process/proxy.js';

// Node's HTTP parser is WebAssembly, and optimising it takes longer than a run's few requests gain from it.
setFlagsFromString('--liftoff-only');

await configureProxy();

// Each side loads only what it uses. action.yml sets the variable.
if (process.env.AGENT_ACTION_MODE) {
  const { runAction } = await import('./action/action.js');
  await runAction();
} else {
  const { runProgram } = await import('./cli/program.js');
  await runProgram();
}
