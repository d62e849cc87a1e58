import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{SetupError}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";var ENFORCING_FILES=[":(glob)**/commit-msg",":(glob).commitlintrc*",":(glob)commitlint.config.*",":(glob)*lefthook.*",".pre-commit-config.yaml",".github/workflows",".gitea/workflows",".forgejo/workflo\
ws",".gitlab-ci.yml"],ENFORCING_LINE=`^[^#]*((grep|=~|match|test\\(|trailer-exists|must|missing|require).*signed-off-by|signed-off-by['"]?: *\\[ *(2|.*Error)|(uses|id|repo): .*[/ _-]dco([/@_-]|$))`,SIGN_OFF_TERM=/\bsign(?:ed)?[ -]?off\b|\bDCO\b/i,
SIGN_OFF_CHECK=/\bDCO\b|signed-off-by/i,DCO_APP_SETTINGS=".github/dco.yml";function createSignOffError(source){return new SetupError(t`${source} requires a Signed-off-by trailer in each commit.`,t`Set \`sign_off: true\` in the settings file, agent.yml, to sign off as the commits' author, or \`sign_off: false\` if none is required.`)}
async function assertSignOffDecided(git,config,commit){if(config.sign_off!==void 0)return;let[search,hasDcoApp]=await Promise.all([git.tryRun(["grep","-liEz",ENFORCING_LINE,commit,"--",...ENFORCING_FILES]),
git.succeeds(["cat-file","-e",`${commit}:${DCO_APP_SETTINGS}`])]),source=hasDcoApp?DCO_APP_SETTINGS:search.stdout.split("\0")[0]?.slice(`${commit}:`.length);if(source)throw createSignOffError(source)}
function assertNotSignOffCheck(config,checkName){if(config.sign_off!==void 0||!SIGN_OFF_CHECK.test(checkName))return;let{message,fix}=createSignOffError(t`The CI check "${checkName}"`);throw new SetupError(
message,t`${fix} Sign off the existing commits with \`git rebase --signoff\`.`)}async function addSignOff(git,config,message){if(!config.sign_off)return message;let{name,email}=await readAuthor(git),hasTrailers=/\n\n(?:[\w-]+: .*(?:\n|$))+$/.
test(message);return`${message}${hasTrailers?`
`:`

`}Signed-off-by: ${name} <${email}>`}async function readAuthor(git){let[,name="",email=""]=/^(.*) <(.*)>/.exec(await git.readLine(["var","GIT_AUTHOR_IDENT"]))??[];return{name,email}}export{SIGN_OFF_TERM,createSignOffError,assertSignOffDecided,assertNotSignOffCheck,addSignOff,readAuthor};
