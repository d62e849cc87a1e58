import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var package_default={name:"agent-action",version:"1.0.0",description:"A coding agent for a team's backlog: a labelled issue becomes a tested pull request.",license:"ISC",type:"module",bin:{"agent-acti\
on":"dist/index.js"},files:["dist","skills","workflows-examples"],imports:{"#tree-sitter/runtime":"web-tree-sitter/web-tree-sitter.wasm","#tree-sitter/ts":"tree-sitter-typescript/tree-sitter-typescrip\
t.wasm","#tree-sitter/js":"tree-sitter-typescript/tree-sitter-tsx.wasm","#tree-sitter/python":"tree-sitter-python/tree-sitter-python.wasm","#tree-sitter/go":"tree-sitter-go/tree-sitter-go.wasm","#tree\
-sitter/rust":"tree-sitter-rust/tree-sitter-rust.wasm","#tree-sitter/java":"tree-sitter-java/tree-sitter-java.wasm"},engines:{node:">=20.20"},scripts:{build:"tsx __tests__/tools/build/main.ts",test:"n\
ode --experimental-vm-modules --no-warnings --min-semi-space-size=32 --max-semi-space-size=32 node_modules/jest/bin/jest.js","test:unit":"npm test -- --selectProjects unit",lint:"biome ci --error-on-w\
arnings",format:"biome check --write",typecheck:"tsc --noEmit",demo:"tsx __tests__/tools/demo/main.ts",sim:"tsx __tests__/tools/sim/main.ts",bench:"tsx __tests__/tools/bench/main.ts",crash:"tsx __test\
s__/tools/crash/main.ts"},devDependencies:{"@actions/cache":"6.3.0","@actions/core":"3.0.1","@actions/exec":"3.0.0","@actions/expressions":"0.3.61","@actions/github":"9.1.1","@anthropic-ai/bedrock-sdk":"\
1.4.2","@anthropic-ai/foundry-sdk":"1.2.3","@anthropic-ai/sandbox-runtime":"0.0.84","@anthropic-ai/sdk":"1.25.0","@anthropic-ai/vertex-sdk":"1.2.3","@biomejs/biome":"2.6.12","@gitbeaker/requester-util\
s":"43.8.0","@gitbeaker/rest":"43.8.0","@google/generative-ai":"0.24.1","@jest/globals":"30.5.2","@modelcontextprotocol/client":"2.6.0","@modelcontextprotocol/server-everything":"2026.8.31","@octokit/\
auth-app":"8.3.1","@octokit/graphql":"9.0.6","@octokit/graphql-schema":"16.0.0","@slack/webhook":"8.0.2","@swc/core":"1.16.32","@swc/jest":"0.2.39","@types/node":"24.19.5","@types/picomatch":"4.0.3","\
@types/semver":"7.8.0",ajv:"8.21.0",commander:"14.0.3",diff:"10.0.1",editorconfig:"3.0.2",esbuild:"0.28.2","fast-check":"4.11.1","fast-xml-parser":"5.12.2","google-auth-library":"10.9.1",graphql:"17.2\
.0","image-dimensions":"2.6.0",jest:"30.5.2",leven:"4.1.0",marked:"18.4.5",openai:"6.49.0","p-limit":"7.3.3",picomatch:"4.0.7","pure-rand":"8.4.2",semver:"7.8.6","smol-toml":"1.9.1","tree-sitter-go":"\
0.25.0","tree-sitter-java":"0.23.5","tree-sitter-python":"0.25.0","tree-sitter-rust":"0.24.0","tree-sitter-typescript":"0.23.2",tsx:"4.23.18",typescript:"6.0.3",undici:"6.29.2","web-tree-sitter":"0.27\
.3",yaml:"2.9.1",zod:"4.6.7"}};export{package_default};
