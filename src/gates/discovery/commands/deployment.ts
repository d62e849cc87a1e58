import { type CommandNode, listNodes, stripWrappers } from './expand.js';

/** Each pattern matches the start of a command that changes a registry, a server or a remote repository. */
const DEPLOYMENT_COMMANDS = [
  /^(?:npm|pnpm|yarn(?: npm)?|bun|cargo|poetry|uv|pdm|hatch|flit|deno|jsr|lerna|changeset|vsce|ovsx)(?: -\S+)* (?:un)?publish(?:\s|$)/,
  /^(?:firebase|wrangler(?: pages)?|serverless|sls|cdk|sam|fly(?:ctl)?|netlify|kamal|cap \w+) deploy(?:\s|$)/,
  /^(?:gh-pages|surge|semantic-release|release-it|twine upload|mkdocs gh-deploy|mix hex\.publish|pulumi up|scp)(?:\s|$)/,
  /^(?:git(?: -[Cc] \S+)*|gem|docker|dotnet nuget) push(?:\s|$)/,
  /^(?:\.\/)?gradlew?\b.*(?<! -x)[\s:](?:publish(?!\w*Local\b)\w*|upload\w+|deploy\w*|release|jib|\w+Publish|\w+Deploy)(?:\s|$)/,
  /^(?:\.\/)?mvnw?\b.*[\s:](?:(?:site-)?deploy|release:\w+|jib:build)(?:\s|$)/,
  /^rake\b.*\s(?:release|deploy|publish)(?:[\s:[]|$)/,
];
const DRY_RUN = /\s(?:--dry-?run|--no-publish|-DdryRun)\b/;
/** The verb decides: `deploy-test` deploys, and `test-deploy` tests. */
const DEPLOYMENT_TASK = /(?:^|\/)(?:deploy|publish)(?![a-z])(?!.*(?:check|lint|verify|dry|[._]test\.\w+$))[^/]*$/;

/** Whether `node`, or a command that it calls, deploys or publishes. */
export function runsDeployment(node: CommandNode): boolean {
  return listNodes(node).some(({ command, task, children }) => {
    if (DRY_RUN.test(command)) return false;
    const text = stripWrappers(command).replace(/^(?:pnpm|yarn) (?!(?:un)?publish|npm |-)/, '');
    return (
      DEPLOYMENT_TASK.test(task ?? '') ||
      (children.length === 0 && DEPLOYMENT_COMMANDS.some((pattern) => pattern.test(text)))
    );
  });
}
