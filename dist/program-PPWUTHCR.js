import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{Command,CommanderError,Help,MODEL_OPTION,defineCommand,defineEvalCommand,defineSetupCommands,defineTaskCommands}from"./chunk-YFGCZNGS.js";import{EXIT_CODES,printNote,printResult}from"./chunk-YED7GV2B.js";
import{package_default}from"./chunk-4F7IHX6X.js";import"./chunk-VZCB7TBR.js";import"./chunk-2CETZWFS.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";var FIRST_STEPS=["init",'new "let people export their data as CSV"',"wait"];function defineLocalCommands(program){defineCommand(program,"run [request]","implement a request in this repository and leav\
e a branch","run request.md",async([file],options)=>(await import("./run-6MBNGWE4.js")).runLocalCommand(file,options)).option(...MODEL_OPTION).option("--no-sandbox","run the model's commands w\
ith your own permissions").option("--resume","continue the last run").option("--answer <text>","with --resume: answer its question").option("--approve","with --resume: accept the held patch, plan or r\
epair"),defineEvalCommand(program),defineCommand(program,"step","take one step of the backlog, as the Action does","step --dry-run",async(_,options)=>(await import("./step-SJILHEKM.js")).runStepCommand(
options)).option("--dry-run","only report the next step",!1)}function defineInspectCommands(program){let inspect=program.command("inspect").description("show how the agent reads something, with no mod\
el call").addHelpText("after",`
Example:
  agent-action inspect gates`);defineCommand(inspect,"request <file>","the fields of a request","inspect request request.md",async([file=""])=>(await import("./inspect-YOUPINTB.js")).inspectRequest(
file)),defineCommand(inspect,"gates","the commands that prove a change","inspect gates --json",async(_,options)=>(await import("./inspect-YOUPINTB.js")).inspectGates(options)),defineCommand(inspect,
"diff","the red lines that the worktree crosses","inspect diff --base main",async(_,options)=>(await import("./inspect-YOUPINTB.js")).inspectDiff(options)).requiredOption("--base <ref>","the commi\
t to compare with").option("--request <file>","the request, for its forbidden and allowed changes"),defineCommand(inspect,"review","the verdict of each reviewer's comment on stdin","inspect review < c\
omments.jsonl",async(_,options)=>(await import("./inspect-YOUPINTB.js")).inspectReview(options)),defineCommand(inspect,"context <request>","the files most likely to need changing","inspect context\
 request.md",async([file=""],options)=>(await import("./inspect-YOUPINTB.js")).inspectContext(file,options))}async function runProgram(){process.stdout.on("error",error=>{if(error.code!=="EPIPE")throw error});
let program=new Command("agent-action").description("A coding agent for a team's backlog.").version(package_default.version,"-v, --version","print the version").addHelpText("after",`
Example:
${FIRST_STEPS.map(step=>`  agent-action ${step}`).join(`
`)}`).addHelpText("after",`
Exit codes: 0 done, 1 failed, 2 bad usage or input, 10 a question waits, 124 timed out.`).configureHelp({optionDescription:option=>new Help().optionDescription(option).replace(" (default: false)","")}).
configureOutput({outputError:message=>printNote(message.trimEnd())}).showHelpAfterError("Add --help for usage.").exitOverride();defineSetupCommands(program.commandsGroup("Set up:")),defineTaskCommands(
program.commandsGroup("Tasks:")),defineLocalCommands(program.commandsGroup("On this machine:")),defineInspectCommands(program),program.commandsGroup("Help:").helpCommand(!0);try{await program.parseAsync(
process.argv)}catch(error){await reportFailure(error)}}async function reportFailure(error){if(error instanceof CommanderError&&error.exitCode===0)return;let[{describeError,InputError},{sanitizeTerminalText}]=await Promise.
all([import("./errors-SQWIO2UI.js"),import("./sanitize-A7X2YN7F.js")]),message=describeError(error),isAlreadyPrinted=error instanceof CommanderError;isAlreadyPrinted||printNote(`agent-action: ${sanitizeTerminalText(
message)}`),process.argv.includes("--json")&&printResult({json:{status:"failed",error:message},text:message},!0),process.exitCode=isAlreadyPrinted||error instanceof InputError?EXIT_CODES.usage:EXIT_CODES.
failed}export{runProgram};
