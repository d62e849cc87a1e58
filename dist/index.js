#!/usr/bin/env node
import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{configureProxy}from"./chunk-XTGJOFHJ.js";import"./chunk-KNROQNPS.js";import{setFlagsFromString}from"node:v8";setFlagsFromString("--liftoff-only");await configureProxy();if(process.env.AGENT_ACTION_MODE){let{runAction}=await import("./action-FYOWOBFX.js");await runAction()}else{let{runProgram}=await import("./program-PPWUTHCR.js");
await runProgram()}
