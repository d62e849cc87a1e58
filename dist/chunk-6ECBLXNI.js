import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{parseFailures}from"./chunk-726RVX46.js";import{MAX_OUTPUT_BYTES,extractLogExcerpt,stripAnsi}from"./chunk-S5MQHB4K.js";import{maskShellLiterals,quoteShellWord}from"./chunk-4YWSOQYO.js";
import{truncateList}from"./chunk-3QCE66KA.js";import{parseJson}from"./chunk-WPOVRQMS.js";import{takeFirstChars,takeLastChars}from"./chunk-DRGK5ECG.js";import{_enum,array,object,string}from"./chunk-VT6XUJKN.js";
import{SetupError}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";import{join as join2}from"node:path";import{lstat,mkdir,mkdtemp,readdir,readFile,realpath,rm,writeFile}from"node:fs/promises";import{dirname,join}from"node:path";var NOUN="(?:tests?|test cases?|cases?|checks?|assertions?)",LABEL="(?<label>pass(?:ed|es)?|succeeded|fail(?:ed|ures?|s)?|errors?|skip(?:ped)?|ignored)",COUNT_FIRST=new RegExp(String.raw`(?<![\w.:/-])(?<count>\d+) (?:${NOUN} )?${LABEL}\b`,
"gi"),LABEL_FIRST=new RegExp(String.raw`\b${LABEL}(?: ${NOUN})? *[:= ] *(?<count>\d+)(?![\w/]|\.\d)`,"gi"),TOTAL_FORMATS=[/^\[ {2}PASSED {2}\] (?<passed>\d+) tests?\./,/^\[ {2}FAILED {2}\] (?<failed>\d+) tests?\b/,
/^All tests passed \(\d+ assertions? in (?<passed>\d+) test cases?\)/,/^(?<total>\d+) Tests (?<failed>\d+) Failures (?<skipped>\d+) Ignored/,/^\d+%: Checks: (?<total>\d+), Failures: (?<failed>\d+)/,/^(?:ALL TESTS PASSED|SOME TESTS FAILED) \((?<passed>\d+)\/(?<total>\d+)\)/,
/^All (?<passed>\d+) tests passed\b/i,/^(?<passed>\d+)(?:\/| of | out of )(?<total>\d+) (?:tests )?passed\b/i];function parseCustomSummaryCounts(output){let summaries=[],pending={};for(let rawLine of[
...output.split(`
`),""]){let line=rawLine.length>160||/^(?:\[doctest\] )?assertions:/.test(rawLine)?"":rawLine.trim(),totals=parseTotals(line),counts=totals?{}:parseLabeledCounts(line),fields=Object.keys(counts);/^# X(?:PASS|FAIL):/.
test(line)||((fields.length===0||fields.some(field=>field in pending))&&("passed"in pending&&"failed"in pending&&summaries.push(pending),pending={}),Object.assign(pending,counts),totals&&summaries.push(
totals))}if(summaries.length===0)return null;let sumField=field=>summaries.reduce((sum,entry)=>sum+(entry[field]??0),0);return{passed:sumField("passed"),failed:sumField("failed"),skipped:sumField("ski\
pped")}}function parseTotals(line){let groups=TOTAL_FORMATS.map(format=>format.exec(line)?.groups).find(Boolean);if(!groups)return;let[total,skipped]=[Number(groups.total??0),Number(groups.skipped??0)],
passed=Number(groups.passed??Math.max(0,total-Number(groups.failed)-skipped));return{passed,failed:Number(groups.failed??Math.max(0,total-passed)),skipped}}function parseLabeledCounts(line){let[countFirst,
labelFirst]=[[...line.matchAll(COUNT_FIRST)],[...line.matchAll(LABEL_FIRST)]],counts={};for(let{groups}of countFirst.length>labelFirst.length?countFirst:labelFirst){let label=groups?.label??"",field=/^(?:pass|succ)/i.
test(label)?"passed":/^(?:fail|err)/i.test(label)?"failed":"skipped";counts[field]=(counts[field]??0)+Number(groups?.count)}return counts}var NAME_SEPARATOR=" \u203A ",testCaseSchema=object({file:string(),name:string(),status:_enum(["passed","failed","skipped","error"])});function createInventory(cases,summary){if(cases.length===0)return{
cases,counts:summary};let countStatus=status=>cases.filter(test=>test.status===status).length,failed=countStatus("failed")+countStatus("error"),passed=Math.max(countStatus("passed"),(summary?.passed??
0)-failed);return{cases,counts:{passed,failed,skipped:countStatus("skipped")}}}function getTestId({file,name}){return[file,name].filter(Boolean).join(NAME_SEPARATOR)}var isExecutedTest=({status})=>status===
"passed"||status==="failed",isFailingTest=({status})=>status==="failed"||status==="error";function countExecuted({counts}){return counts?counts.passed+counts.failed:0}function countUnlisted({cases,counts}){
return(counts?.passed??0)-cases.filter(({status})=>status==="passed").length}var jestReportSchema=object({testResults:array(object({name:string(),status:string(),assertionResults:array(object({ancestorTitles:array(string()),title:string(),status:string()}))}))}),PYTEST_FILE_RESULT=/^collection (?:failure|skipped)/,
CLASS_FAILURE_NAME=/^(?:(?:initialization|execution)Error|classMethod|)$/,JAVA_CLASS_NAME=/^(?:\w+\.)*[A-Z][\w$]*$/;function parseJestReport(text){return(jestReportSchema.safeParse(parseJson(text)).data?.
testResults??[]).flatMap(({name:file,status:fileStatus,assertionResults})=>{let cases=assertionResults.map(({ancestorTitles,title,status})=>({file,name:[...ancestorTitles,title].filter(Boolean).join(NAME_SEPARATOR),
status:status==="passed"||status==="failed"?status:"skipped"}));return fileStatus==="failed"&&!cases.some(({status})=>status==="failed")?[...cases,{file,name:"",status:"error"}]:cases})}function parseHookRecords(text){
return text.split(`
`).flatMap(line=>testCaseSchema.safeParse(parseJson(line)).data??[])}async function parseJunitReport(text){if(!text.includes("<testcase"))return[];let{XMLParser}=await import("./fxp-HWH6LGTU.js"),
parser=new XMLParser({preserveOrder:!0,ignoreAttributes:!1,attributeNamePrefix:"",htmlEntities:!0,stopNodes:["system-out","system-err","failure","error"].map(tag=>`*.${tag}`)});try{return collectJunitCases(
parser.parse(text))}catch{return[]}}function collectJunitCases(elements){return elements.flatMap(element=>element.testcase?toJunitCase(element[":@"]??{},element.testcase):collectJunitCases(element.testsuites??
element.testsuite??[]))}function toJunitCase(attributes,children){let{classname="",name="",file=classname,status=""}=attributes,failure=children.find(child=>child.failure??child.error),skip=children.find(
child=>child.skipped);if(PYTEST_FILE_RESULT.test((failure??skip)?.[":@"]?.message??""))return{file:file||name,name:"",status:failure?"error":"skipped"};if(failure&&(CLASS_FAILURE_NAME.test(name)||name===
classname&&JAVA_CLASS_NAME.test(name)))return{file,name:"",status:"error"};let modulePath=file.replace(/\.py$/,"").replaceAll("/","."),suite=classname.startsWith(modulePath)?classname.slice(modulePath.
length+1):classname,isSkipped=skip!==void 0||/^(?:notrun|disabled|skipped)$/.test(status);return{file,name:[suite===file?"":suite,name].filter(Boolean).join(NAME_SEPARATOR),status:failure?"failed":isSkipped?
"skipped":"passed"}}var NODE_PRELOAD=String.raw`'use strict';
const { appendFileSync, realpathSync } = require('fs');
const { env, argv } = process;
const reportPrefix = __dirname + '/' + process.pid + '-' + Date.now();
const record = (file, names, status) => {
  try {
    appendFileSync(reportPrefix + '.jsonl', JSON.stringify({ file, name: names.join(' \u203a '), status }) + '\n');
  } catch {}
};

function subscribeOnce(prototype, isSource, subscribe) {
  const { emit } = prototype;
  prototype.emit = function emitAndDetect(...args) {
    if (prototype.emit === emitAndDetect && isSource(this, args[0])) {
      prototype.emit = emit;
      subscribe(this);
    }
    return emit.apply(this, args);
  };
}

function hookNodeTest() {
  const file = realpathSync(argv[1]);
  const names = [];
  const statuses = new Set();
  let hasDrained = false;
  const recordTest = (status) => ({ name, nesting, skip, todo, details }) => {
    if (details && details.type === 'suite') return;
    const isSkipped = [skip, todo].some((flag) => flag !== undefined && flag !== false);
    statuses.add(status);
    record(file, [...names.slice(0, nesting), name], isSkipped ? 'skipped' : status);
  };
  subscribeOnce(require('stream').Readable.prototype, (stream) => stream.constructor.name === 'TestsStream', (stream) => {
    stream.on('test:start', ({ name, nesting }) => (names[nesting] = name));
    stream.on('test:pass', recordTest('passed'));
    stream.on('test:fail', recordTest('failed'));
  });
  process.once('beforeExit', () => (hasDrained = true));
  process.once('exit', (exitCode) => {
    if (statuses.size > 0) return void (exitCode && !statuses.has('failed') && record(file, [], 'error'));
    // Node reports a file without tests as one passing test, even if the code under test called process.exit(0).
    const caller = String(new Error().stack).split('\n').slice(2).find((frame) => !frame.includes('node:')) || '';
    record(file, [], !exitCode && (hasDrained || decodeURI(caller).includes(file)) ? 'passed' : 'error');
  });
}

function hookMocha() {
  const isRunner = (emitter, event) => event === 'start' && /Runner$/.test(emitter.constructor.name);
  subscribeOnce(require('events').prototype, isRunner, (runner) => {
    env.AGENT_ACTION_TEST_RUNNER = '1';
    for (const [event, status] of [['pass', 'passed'], ['fail', 'failed'], ['pending', 'skipped']])
      runner.on(event, (test) => record(test.file || '', test.titlePath ? test.titlePath() : [test.title], status));
  });
}

function addArguments(...options) {
  if (argv.some((argument) => /^--(json|output-?file|listTests|showConfig)|^(--reporter=)?json$|^(bench|list)$/i.test(argument))) return;
  argv.splice(argv.includes('--') ? argv.indexOf('--') : argv.length, 0, ...options);
}

function hookRunner() {
  if (env.AGENT_ACTION_TEST_RUNNER || !argv[1] || !require('worker_threads').isMainThread) return;
  // Up to version 14, nyc starts each process through a wrapper script, which then loads the program.
  const isWrapped = argv[1].includes('node-spawn-wrap-');
  const program = realpathSync(isWrapped ? argv.slice(2).find((argument) => !argument.startsWith('-')) : argv[1]);
  // Mocha's entry point can start the runner in a child process.
  if (/\/node_modules\/mocha\//.test(program)) return hookMocha();
  if (env.NODE_TEST_CONTEXT) hookNodeTest();
  else if (/\/jest(-cli)?\/bin\/jest\.js$|\/react-scripts\/scripts\/test\.js$/.test(program))
    addArguments('--json', '--outputFile=' + reportPrefix + '.json');
  else if (/\/vitest\/vitest\.mjs$/.test(program)) {
    const defaultReporter = argv.some((argument) => argument.startsWith('--reporter')) ? [] : ['--reporter=default'];
    addArguments(...defaultReporter, '--reporter=json', '--outputFile.json=' + reportPrefix + '.json');
  } else return;
  env.AGENT_ACTION_TEST_RUNNER = '1';
  env.NODE_OPTIONS = String(env.NODE_OPTIONS).replace(' --require ' + JSON.stringify(__filename), '');
}

try {
  hookRunner();
} catch {}
`,NODE_SHIM=String.raw`#!/bin/bash
preload=" --require \"$(dirname "$0")/preload.cjs\""
[[ $AGENT_ACTION_TEST_RUNNER || $NODE_OPTIONS == *"$preload"* ]] || export NODE_OPTIONS="$NODE_OPTIONS$preload"
exec "$(type -ap node | grep -vxF "$0" | head -n 1)" "$@"
`,PYTHON_HOOKS=String.raw`import os, sys

DIRECTORY = os.path.dirname(os.path.abspath(__file__))
STATUSES = {"addSuccess": "passed", "addExpectedFailure": "passed", "addFailure": "failed", "addError": "failed",
            "addUnexpectedSuccess": "failed", "addSkip": "skipped"}
IS_NESTED = "PYTEST_CURRENT_TEST" in os.environ or "AGENT_ACTION_TEST_RUNNER" in os.environ
os.environ["AGENT_ACTION_REPORT"] = "%s%d" % ("nested-" if IS_NESTED else "", os.getpid())


def record(test, status):
    import json
    module = type(test).__module__
    file = getattr(sys.modules.get(module), "__file__", None) or module
    name = test.id().replace(module + ".", "", 1)
    if module == "unittest.loader":
        file, name, status = name.split(".", 1)[1].replace(".", "/") + ".py", "", "skipped" if status == "skipped" else "error"
    with open(os.path.join(DIRECTORY, "%d.jsonl" % os.getpid()), "a") as report:
        report.write(json.dumps({"file": file, "name": name, "status": status}) + "\n")


def hook_result(result):
    statuses = {}

    def wrap(method, observe):
        original = getattr(result, method)

        def wrapper(test, *args):
            try:
                observe(test, *args)
            except Exception:
                pass
            return original(test, *args)
        setattr(result, method, wrapper)

    def set_status(test, status):
        if statuses.get(id(test)) != "failed":
            statuses[id(test)] = status

    for method, status in STATUSES.items():
        wrap(method, lambda test, *args, status=status: set_status(test, status))
    wrap("addSubTest", lambda test, subtest, error: error and set_status(test, "failed"))
    wrap("stopTest", lambda test: record(test, statuses.pop(id(test), "skipped")))


def hook_runner(runner_class):
    make_result = runner_class._makeResult

    def make_hooked_result(self):
        result = make_result(self)
        if "AGENT_ACTION_TEST_RUNNER" not in os.environ and "PYTEST_CURRENT_TEST" not in os.environ:
            os.environ["AGENT_ACTION_TEST_RUNNER"] = "1"
            hook_result(result)
        return result
    runner_class._makeResult = make_hooked_result


class RunnerFinder:
    def find_spec(self, name, path, target=None):
        if name != "unittest.runner":
            return None
        from importlib.machinery import PathFinder
        spec = PathFinder.find_spec(name, path)
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), hook_runner(module.TextTestRunner))
        return spec


if not IS_NESTED:
    sys.meta_path.insert(0, RunnerFinder())
# The environment's own sitecustomize, which this module shadows, must still run.
sys.path[:] = [path for path in sys.path if path != DIRECTORY]
this_module = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = this_module
`,PYTHON_SITECUSTOMIZE=`exec(compile(${JSON.stringify(PYTHON_HOOKS)}, "<sitecustomize>", "exec"))
`;var COUNT_FIRST_SUMMARIES=[/^(?:=+ )?(?:\d+ [a-z ]+, )*\d+ [a-z ]+ in [\d.]+s\b.*$/gm,/^ *Tests:? +\d+ [a-z].*$/gm,/^ +\d+ passing\b.*(?:\n +\d+ (?:pending|failing))*/gm,/^ +\d+ (?:tests? )?(?:passed|failed|skipped)(?: \([\d.]+m?s?\))?$/gm,
/^test result: .*$/gm,/^ +Summary \[.*\] [\d/]+ tests? run: .*$/gm,/^\d+ (?:examples?|specs?), \d+ failures?.*$/gm,/^\d+ (?:runs|tests), \d+ assertions, .*$/gm,/^(?:\d+ (?:doctests?|propert(?:y|ies)|tests?|features?), )+\d+ failures?[^(\n]*/gm,
/^(?:ok|FAILED) \| \d+ passed.*$/gm,/^ +\d+ pass\n(?: +\d+ (?:skip|todo|fail)\n)+/gm,/(?<=^Test Suite '(?:All|Selected) tests' .{0,80}\n\s{0,4})Executed \d+ tests?, .*$/gm,/(?<=^\S{1,2} +Test run with )\d+ tests? (?=.*passed)/gm,
/(?<=^OK \()\d+ tests?/gm,/^\d+ tests? completed, .*$/gm],LABEL_FIRST_SUMMARIES=[/^[#ℹ] tests +\d+(?:\n[#ℹ] \w+ +\d+$)+/gm,/^Tests: \d+, Assertions: .*$/gm,/^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/gm,
/^(?:(?:Passed|Failed|Skipped)! +- Failed|Test summary: total): .*$/gm,/^ *(?:Total|Total tests|total): +\d+(?:\n +(?:Passed|Failed|Skipped|failed|succeeded|skipped): +\d+)+/gm,/^Ran \d+ tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS).*$/gm],
EXUNIT_RESULT=/^Result: (\d+)(?:\/(\d+))? (?:passed|tests)(?: \([^()\n]*\))?(?:, (\d+) invalid)?(?:, (\d+) skipped)?(?:, \d+ excluded)?$/gm,LABELS={passed:/^(?:pass(?:ed|ing)?|succeeded)$/,failed:/^(?:fail(?:ed|ing|ures?)?|errors?|cancelled|invalid)$/,
skipped:/^(?:skip(?:ped|s)?|pending|todo|ignored|excluded|incomplete|omissions|pendings)$/,total:/^(?:total|tests?|doctests?|propert(?:y|ies)|features?|examples?|specs?|runs?|ran)$/};function parseSummaryCounts(output){
let findSummaries=patterns=>patterns.flatMap(pattern=>output.match(pattern)??[]).map(text=>text.slice(0,300)),summaries=[...findSummaries(COUNT_FIRST_SUMMARIES).map(text=>text.matchAll(/(?<count>\d+) (?:tests? (?=pass|fail|skip))?(?<label>[a-z]+)/g)),
...findSummaries(LABEL_FIRST_SUMMARIES).map(text=>text.matchAll(/(?<!expected )\b(?<label>[A-Za-z]+)[:= ] *(?<count>\d+)/g))].flatMap(matches=>toCounts([...matches])??[]);for(let[,passed,total=passed,
invalid=0,skipped=0]of output.matchAll(EXUNIT_RESULT)){let failed=Number(total)-Number(passed)+Number(invalid);summaries.push({passed:Number(passed),failed,skipped:Number(skipped)})}if(summaries.length===
0)return null;let sumField=field=>summaries.reduce((sum,counts)=>sum+counts[field],0);return{passed:sumField("passed"),failed:sumField("failed"),skipped:sumField("skipped")}}function toCounts(matches){
let[passed,failed,skipped,total]=Object.values(LABELS).map(label=>{let counts=matches.filter(({groups})=>label.test(groups?.label?.toLowerCase()??""));return counts.length>0?counts.reduce((sum,{groups})=>sum+
Number(groups?.count),0):void 0});if((passed??total??skipped??failed)===void 0)return null;let remainder=Math.max(0,(total??0)-(failed??0)-(skipped??0));return{passed:passed??remainder,failed:failed??
Math.max(0,remainder-(passed??remainder)),skipped:skipped??0}}var MAX_LINE_CHARS=1e3,TAP_POINT=/^( *)(not )?ok(?: \d+)?(?: -)?(?: (.*))?$/,TAP_DIRECTIVE=/(?:^| )(?<!\\)# *(?:(skip|todo)|time=).*$/i,TEST_FILE=/^\S+\.[cm]?[jt]sx?$/,GO_TEST=/--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/,
GO_PACKAGE=/^(ok {2}|FAIL)\t(\S+)/,NODE_SPEC_LINE=/^( *)([✔✖﹣▶⚠]) (.+?)( \([\d.]+ms\))?( # .*)?$/,goEventSchema=object({Action:_enum(["pass","fail","skip"]),Package:string(),Test:string().default(
"")}),SINGLE_LINE_FORMATS=[/^test (?:(?<file>\S+) - (?=.*\(line ))?(?<name>.*?)(?: ?\(line \d+\))?(?: - [\w ]+)? \.\.\. (?<status>ok|FAILED|ignored)\b/,/^ +(?:TRY \d+ )?(?<status>PASS|FAIL|SKIP|LEAK|TIMEOUT|ABORT|SIG[A-Z]+) \[[ \d.s]+\] (?:\([ \d/─]+\) )?(?<file>\S+) +(?<name>\S+)$/,
/^ *(?:\d+\/\d+ )?Test +#\d+: (?<name>.+?) \.+ *(?:\*{3})?(?<status>Not Run \(Disabled\)|[A-Z]\w+).* sec$/],AVA_TEST=/^ {2}(?<status>✔|✘ \[\w+ ?\w*\]:?|- \[(?:skip|todo)\]) (?:\[expected fail\] )?(?<name>.+?)(?: \([\d.ms ]+\)| (?:Error thrown in test|Rejected promise returned by test|Test finished without running any assertions))?$/;
function toStatus(word){return/^(?:ok|pass|leak|✔)/i.test(word)?"passed":/^(?:ignored|skip|- |﹣)|Disabled/i.test(word)?"skipped":"failed"}function parseTestOutput(output,hasNodeReport=!1){let lines=output.
split(`
`).filter(line=>line.length<=MAX_LINE_CHARS);return[...hasNodeReport?[]:[...parseTap(lines),...parseNodeSpec(lines)],...parseGo(lines),...parseSingleLines(lines)]}function parseSingleLines(lines){let formats=lines.
some(line=>/^ {2}\d+ (?:tests? (?:passed|failed|skipped)|uncaught exception)/.test(line))?[...SINGLE_LINE_FORMATS,AVA_TEST]:SINGLE_LINE_FORMATS,cases=[],isSummary=!1;for(let line of lines){/^ +(?:Summary \[|Starting \d+ test)/.
test(line)&&(isSummary=line.includes("Summary"));let groups=formats.find(format=>format.test(line))?.exec(line)?.groups;!groups?.status||isSummary&&/^ +\w+ \[/.test(line)||cases.push({file:groups.file??
"",name:groups.name??"",status:toStatus(groups.status)})}return cases}function parseTap(lines){if(!lines.some(line=>/^(?:TAP version \d+|1\.\.\d+)$/.test(line)))return[];let cases=[],subtests=[],heading="",
yamlEnd=null;for(let line of lines){if(yamlEnd!==null||/^ +---$/.test(line)){yamlEnd=line===yamlEnd?null:yamlEnd??line.replace("---","...");continue}let[,subtestIndent,subtestName]=/^( *)# Subtest: (.*)$/.
exec(line)??[];subtestName?subtests.push({indent:subtestIndent?.length??0,name:subtestName,caseCount:cases.length}):line.startsWith("# ")&&(heading=line.slice(2));let[point,indent="",negation,description=""]=TAP_POINT.
exec(line)??[];if(!point||/^ok {2}\t/.test(line))continue;let subtest=subtests.at(-1)?.indent===indent.length?subtests.pop():void 0,isSkipped=TAP_DIRECTIVE.exec(description)?.[1]!==void 0;if(subtest?subtest.
caseCount<cases.length:indent!=="")continue;let title=description.replace(TAP_DIRECTIVE,""),names=subtest?[...subtests.map(({name})=>name),title]:[heading,title].filter(Boolean),status=isSkipped?"skip\
ped":negation?"failed":"passed";cases.push(toNestedCase(names,status))}return cases}function toNestedCase(names,status){let file=TEST_FILE.test(names[0]??"")?names[0]??"":"",name=names.slice(file?1:0).
join(NAME_SEPARATOR);return{file,name,status:name===""&&status==="failed"?"error":status}}function parseNodeSpec(lines){if(!lines.some(line=>/^ℹ tests \d+$/.test(line)))return[];let cases=[],suites=[];
for(let[index,line]of lines.entries()){let[,indent="",symbol,title="",duration,directive]=NODE_SPEC_LINE.exec(line)??[];if(!symbol||lines[index-1]?.startsWith("test at "))continue;let depth=indent.length/
2;symbol==="\u25B6"&&!duration?suites[depth]=title:suites[depth]===title?suites.length=depth:duration&&cases.push(toNestedCase([...suites.slice(0,depth),title],directive?"skipped":toStatus(symbol)))}return cases}
function parseGo(lines){let cases=[],pending=[],addPackageResult=(file,hasFailed2)=>{hasFailed2&&!cases.some(test=>test.file===file&&test.status==="failed")&&cases.push({file,name:"",status:"error"})};
for(let line of lines){let event=line.startsWith('{"Time"')?goEventSchema.safeParse(parseJson(line)).data:void 0;event?.Test?cases.push({file:event.Package,name:event.Test,status:toStatus(event.Action)}):
event&&addPackageResult(event.Package,event.Action==="fail");let[,status,name]=GO_TEST.exec(line)??[];status&&name&&pending.push({file:"",name,status:toStatus(status)});let[,result,file]=GO_PACKAGE.exec(
line)??[];if(file){for(let test of pending)cases.push({...test,file});pending=[],addPackageResult(file,result==="FAIL")}}return cases}var MAX_REPORT_BYTES=2e8,GRADLE_REPORT=/(?:^|\/)test-results\/.*TEST-[^/]+\.xml$/,TOX_SECTIONS=["testenv","env_run_base","tool.tox.env_run_base"],COLLECTOR_OUTPUT=/^(?:=== (?:RUN|PAUSE|CONT|NAME) | *--- (?:PASS|SKIP): |Test results written to: |JSON report written to |-+ generated xml file: ).*\n/gm;
function removeCollectorOutput(output){return output.replace(COLLECTOR_OUTPUT,"")}async function openInventoryCollector(git,tempDir,{directory,command}){let reportDirectory=join(await realpath(await mkdtemp(
join(tempDir,"report-"))),"node_modules");await mkdir(reportDirectory);let manifest=await readRegularFile(join(git.dir,directory,"package.json")),overwritesNodeOptions=`${command}${manifest}`.includes(
"NODE_OPTIONS="),[staleReports]=await Promise.all([listXmlFiles(git),writeFile(join(reportDirectory,"preload.cjs"),NODE_PRELOAD),writeFile(join(reportDirectory,"sitecustomize.py"),PYTHON_SITECUSTOMIZE),
overwritesNodeOptions&&writeFile(join(reportDirectory,"node"),NODE_SHIM,{mode:493})]);for(let path of staleReports.keys())GRADLE_REPORT.test(path)&&await rm(join(git.dir,path));return{setupScript:buildSetupScript(
reportDirectory,overwritesNodeOptions),async readInventory(output){let{nodeCases,otherCases}=await readReportDirectory(reportDirectory),cases=[...nodeCases,...otherCases,...parseTestOutput(output,nodeCases.
length>0)],allCases=cases.length>0?cases:await readWrittenReports(git,staleReports),removeRoot=text=>text.replaceAll(`${git.dir}/`,"");return createInventory(allCases.map(({file,name,status})=>({file:removeRoot(
file),name:removeRoot(name),status})),parseSummaryCounts(output)??(allCases.length===0?parseCustomSummaryCounts(output):null))}}}function buildSetupScript(reportDirectory,usesNodeShim){let pytestReport=quoteShellWord(
`--junitxml=${reportDirectory}/$AGENT_ACTION_REPORT.xml`),toxOverrides=TOX_SECTIONS.map(section=>`${section}.pass_env+=PYTEST_ADDOPTS`).join(";"),appendValue=(name,separator,value)=>`${name}="\${${name}\
:+$${name}${separator}}"${quoteShellWord(value)}`;return`export ${[`NODE_OPTIONS="$NODE_OPTIONS"${quoteShellWord(` --require ${JSON.stringify(`${reportDirectory}/preload.cjs`)}`)}`,appendValue("PYTHON\
PATH",":",reportDirectory),appendValue("PYTEST_ADDOPTS"," ",`${pytestReport} -o junit_family=xunit1 --continue-on-collection-errors --maxfail=0`),appendValue("TOX_OVERRIDE",";",toxOverrides),appendValue(
"GOFLAGS"," ","-test.v"),...usesNodeShim?[`PATH=${quoteShellWord(reportDirectory)}:"$PATH"`]:[]].join(" ")}; unset AGENT_ACTION_TEST_RUNNER; `}async function readReportDirectory(directory){let names=(await realpath(
directory).catch(()=>null)===directory?await readdir(directory).catch(()=>[]):[]).filter(name=>!name.startsWith("nested-")),nodeCases=[],otherCases=[];for(let name of names.filter(entry=>/\.(?:jsonl?|xml)$/.
test(entry)).sort()){let text=await readRegularFile(join(directory,name));name.endsWith(".xml")?otherCases.push(await parseJunitReport(text)):name.endsWith(".json")?nodeCases.push(parseJestReport(text)):
(name.includes("-")?nodeCases:otherCases).push(parseHookRecords(text))}return await rm(dirname(directory),{recursive:!0,force:!0}),{nodeCases:nodeCases.flat(),otherCases:otherCases.flat()}}async function readWrittenReports(git,staleReports){
let reports=[];for(let[path,ctime]of await listXmlFiles(git))staleReports.get(path)!==ctime&&reports.push(await parseJunitReport(await readRegularFile(join(git.dir,path))));return reports.flat()}async function listXmlFiles(git){
let exclusions=["node_modules",".venv",".tox","test-classes","resources"].map(name=>`--exclude=${name}`),files=new Map;for(let path of await git.readList(["ls-files","-z","--others",...exclusions])){let stats=path.
endsWith(".xml")&&await lstat(join(git.dir,path),{bigint:!0}).catch(()=>null);stats&&files.set(path,stats.ctimeNs)}return files}async function readRegularFile(path){let stats=await lstat(path).catch(()=>null);
return stats?.isFile()&&stats.size<=MAX_REPORT_BYTES?readFile(path,"utf8"):""}var PIPE=/(?<!\|)\|(?!\|)/,LENIENT_PIPELINE=/\|\s*(?:head\b|grep\b)|(?:^|[\n;&(]|\b(?:if|while) ) *(?:yes\b|! |grep\b)[^\n;&]*\|(?!\|)/,IGNORED_BY_ERREXIT=/^\s*! |&&/,NOT_A_CHECK=/^\s*(?:(?:if|elif|while|until|test|which|command -v|grep)\b|\[)|[;(){}]|\|\||&\s*$|&&\s*(?:continue|break|exit|return)\b/,
IGNORED_RESULT=/^[^\n]*; *(?:true|exit 0);?$/,EXPANSION=/\$\{[^{}\n]*\}|\$\([^()\n]*\)/g,STATEMENT=/(?:(?:&&|\|)\s*|[^\n])+/g;function toStrictScript(command){let masked=maskShellLiterals(command),pipefail=PIPE.
test(masked)&&!LENIENT_PIPELINE.test(masked)?"set -o pipefail; ":"",readsStatus=command.replace(/^\s*echo [^;&|>\n]*$/gm,"").includes("$?"),statements=masked.trim();if(!/[\n;]/.test(statements)||IGNORED_RESULT.
test(statements)||readsStatus)return pipefail+command;let[rewritable=""]=masked.split(/^.*(?:<<|\bset \+e)/m,1),syntax=rewritable.replace(EXPANSION,text=>"_".repeat(text.length)).replace(/(?<!\S)#_*/g,
text=>" ".repeat(text.length)),script="",offset=0;for(let{0:line,index}of syntax.matchAll(STATEMENT)){let statement=line.trimEnd().replace(/(?<!;);$/,""),text=command.slice(index,index+statement.length);
script+=command.slice(offset,index)+(NOT_A_CHECK.test(statement)?text:toCheck(text,statement,!pipefail)),offset=index+statement.length}return`${pipefail}set -e; ${script}${command.slice(offset)}`}function toCheck(text,syntax,lacksPipefail){
if(/[&|]$/.test(syntax))return text;let check=IGNORED_BY_ERREXIT.test(syntax)?`${text} || exit`:text;return lacksPipefail&&PIPE.test(syntax)&&!LENIENT_PIPELINE.test(syntax)?`set -o pipefail; ${check};\
 set +o pipefail`:check}var TAIL_LINES=100,TAIL_CHARS=2e4,MAX_NAMED_FAILURES=50,MAX_NAME_CHARS=200,TIMEOUT_ATTEMPTS=3;function normalizeOutput(output,dir){let plainOutput=stripAnsi(output).replaceAll(`\r
`,`
`);return dir?plainOutput.replaceAll(`file://${dir}/`,"").replaceAll(`${dir}/`,"").replaceAll(dir,"."):plainOutput}function toGateRun(name,command,commandResult,dir){let output=normalizeOutput(commandResult.
output,dir),passed=commandResult.exitCode===0&&!commandResult.timedOut,failures=passed?[]:parseFailures(output),failingTests=failures.filter(({kind})=>kind==="test").map(failure=>failure.name);return{
result:{name,status:passed?"passed":"failed",command,exit_code:commandResult.exitCode,passed,duration_ms:commandResult.durationMs,...toFailureFields(failures.map(failure=>failure.name))},stdout:getOutputTail(
commandResult.stdout),stderr:getOutputTail(commandResult.stderr),excerpt:extractLogExcerpt(output,{maxBytes:MAX_OUTPUT_BYTES,logPath:commandResult.logPath,failingTests}),output,failures,refusedHosts:commandResult.
refusedHosts}}function createCheckRun(name,problems,details=problems.join(`
`)){let passed=problems.length===0;return{result:{name,status:passed?"passed":"failed",command:null,exit_code:null,passed,duration_ms:0,...toFailureFields(problems)},stdout:getOutputTail(details),stderr:"",
excerpt:extractLogExcerpt(details,{maxBytes:MAX_OUTPUT_BYTES}),output:details,failures:[],refusedHosts:[]}}function overrideStatus(run,status,names){let passed=status==="passed"||status==="flaky";return{
...run,result:{...run.result,status,passed,...names&&toFailureFields(names)}}}function appendNote(run,note){return{...run,excerpt:`${run.excerpt}

${note}`.trim()}}function hasFailed(run){return run.result.status==="failed"}function countFailures(result){return result.failure_count??Math.max(1,result.parsed_failures.length)}var isTestGate=({name})=>name===
"test"||name==="e2e";async function runGate({shell,discovery,base,emit},git,gate){let{id,name,command,access,env,timeoutMs,directory=discovery.root,project=directory}=gate,isBase=await git.readLine(["\
rev-parse","HEAD"])===base;for(let attempt=1;;attempt++){emit({type:"gate_started",id:id??name,command,isBase});let collector=isTestGate(gate)?await openInventoryCollector(git,shell.getTempDir(git.dir),
{directory,command}):null,script=`${collector?.setupScript??""}${toStrictScript(command)}`,commandResult=await shell.run(prependProjectPath({root:project},git.dir,script),{tree:git.dir,cwd:directory,env,
access,timeoutMs});if(!commandResult.timedOut||gate.isComparison){let inventory=await collector?.readInventory(normalizeOutput(commandResult.output,git.dir)),run=inventory?toTestRun(name,command,commandResult,
git.dir,inventory):toGateRun(name,command,commandResult,git.dir);return id&&id!==name?{...run,result:{...run.result,id}}:run}if(!(attempt<TIMEOUT_ATTEMPTS))throw new SetupError(t`The ${name} gate (${command}) timed out ${attempt} times. Its last output:\n${extractLogExcerpt(
commandResult.output,{maxBytes:600})}`,t`If it is only slow, raise \`timeout_minutes\` or set a quicker \`commands.${name}\`. If it hangs, say what to change.`)}}function toTestRun(name,command,commandResult,dir,inventory){
let[output,stdout]=[removeCollectorOutput(commandResult.output),removeCollectorOutput(commandResult.stdout)],run={...toGateRun(name,command,{...commandResult,output,stdout},dir),inventory};return hasFailed(
run)&&run.failures.length===0?markTestsFailed(run,inventory.cases.filter(isFailingTest).map(getTestId)):run}function markTestsFailed(run,names){let failures=names.map(name=>({kind:"test",name,key:name}));
return overrideStatus({...run,failures},"failed",names)}function toFailureFields(names){return{parsed_failures:truncateList(names,MAX_NAMED_FAILURES).map(name=>takeFirstChars(name,MAX_NAME_CHARS)),failure_count:names.
length>MAX_NAMED_FAILURES?names.length:void 0}}function getOutputTail(text){return stripAnsi(takeLastChars(text,TAIL_CHARS)).trimEnd().split(`
`).slice(-TAIL_LINES).join(`
`)}function prependProjectPath({root},dir,command){let directories=[join2(dir,root),dir].flatMap(directory=>[join2(directory,".venv/bin"),join2(directory,"node_modules/.bin")]);return`export PATH='${[
...new Set(directories)].join(":").replaceAll("'","'\\''")}':"$PATH" PYTHONDONTWRITEBYTECODE=1 POETRY_VIRTUALENVS_IN_PROJECT=true; ${command}`}export{NAME_SEPARATOR,testCaseSchema,createInventory,getTestId,isExecutedTest,isFailingTest,countExecuted,countUnlisted,toGateRun,createCheckRun,overrideStatus,appendNote,hasFailed,countFailures,isTestGate,
runGate,markTestsFailed,prependProjectPath};
