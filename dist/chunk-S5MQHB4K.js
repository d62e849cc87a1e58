import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{takeFirstBytes,takeFirstChars,takeLastBytes,takeLastChars}from"./chunk-DRGK5ECG.js";var MAX_OUTPUT_BYTES=16e3,MAX_LINE_CHARS=400,MAX_LINES_AFTER=30,MAX_LINES_BEFORE=4,MAX_FAILURE_BYTES=1500,MAX_FAILURES_READ=300,MAX_TAIL_LINES=12,GAP_BYTES=68,MIN_DETAIL_RATIO=.2,TERMINAL_CODE=/\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([A-Z])/g,
LINE_KIND_PATTERNS=[["pass",[/^\s*(?:[✓✔√○↓﹣▶] |ok\s+\S|PASS(?:ED)?\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT|NAME)|# Subtest: |\? {3})/,/(?: \.\.\. (?:ok|ignored|skipped\b.*)| (?:PASSED|SKIPPED|XFAIL)(?: +\[ *\d+%\])?)$/,
/^\s*not ok .*# (?:TODO|SKIP)|^\S+\.py [.sx]+ *(?:\[ *\d+%\])?$|^\.{20,}|^\[INFO\] Running /,/Failures: 0, Errors: 0.* in \S+$/]],["summary",[/^\s*(?:Tests?|Test Suites|Test Files):? +\d|^[#ℹ] (?:tests|pass|fail) \d|^\s*\d+ (?:passing|failing)\b/,
/^=* ?\d+ (?:passed|failed|errors?)\b|^Ran \d+ tests?|^FAILED \(|^test result: FAILED|^\d+ (?:examples?|runs),/,/^\[\w+\] Tests run: [\w ,:]+$|BUILD (?:FAIL|SUCCESS)|^\d+ tests completed|^Found \d+ errors?|^✖ \d+ problems?/]],
["detail",[/^\s*not ok\b|^\s*● (?!Console)|^\s*FAIL .* > |^\s*✖ |^\s*--- FAIL|^panic: |^(?:FAIL|ERROR): \S+ \(/,/^(?:# )?Node\.js v\d|^\S+ (?:lint\/\S+|format|parse) .*━$|^\s*(?:Failure|Error):$/,
/^_{3,} .* _{3,}$|^E {3}|^---- .* ----$|<<< (?:FAILURE|ERROR)!|^\S.* > .* FAILED$|^\s*\d+\) \S|^\(fail\) /,/\berror TS\d+|^error(?:\[\w+\])?: |^\s+\d+:\d+ +error |^\S+:\d+(?::\d+)?: (?:fatal )?error\b|^e: /,
/^\[ERROR\] \S+:\[\d|^\S+\.(?:go|py):\d+:\d+: |^[A-Z]+\d{3,4} \S|^\s*✘ |^\s*Failed \S+ \[|^\* What went wrong/]],["headline",[/^\s*(?:[✕×✗] |FAIL(?:ED)?\b|rspec \.\/)| FAILED(?: +\[ *\d+%\])?$| \.\.\. (?:FAIL|ERROR)$/]],
["hint",[/^\s*(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?:|Traceback \(|\[?(?:ERROR|FATAL)\b|fatal\b|npm (?:ERR!|error))/,/^thread .* panicked|^make.*\*\*\*|Segmentation fault|: (?:command )?not found$/]]],
NOISE_LINE=/^\s*(?:$|---$|\.\.\.$|duration_ms:|type: '|(?:at )?.*(?:node:internal|\(node:)|at .*node_modules)/,FRAMEWORK_FRAME=/^\s*at (?:org\.(?:junit|gradle|apache\.maven)|java\.base)/,CAUSE_PRECEDES=/--- FAIL|Node\.js v\d/,
FILE_HEADING=/^\S+\.\w+$/;function stripAnsi(text){return text.replace(TERMINAL_CODE,"")}function formatFailingTests(names,maxBytes){if(names.length===0)return"";let lines=[`Failing tests (${names.length}\
):`],byteCount=2*GAP_BYTES;for(let name of names){let line=`- ${toDisplayLine(name,MAX_LINE_CHARS)}`;if(byteCount+=Buffer.byteLength(line)+1,byteCount>maxBytes)break;lines.push(line)}let omittedCount=names.
length-(lines.length-1);return omittedCount>0&&lines.push(`[\u2026 ${omittedCount} more; search the whole output]`),lines.join(`
`)}function extractLogExcerpt(output,{maxBytes,logPath,failingTests=[]}){let text=stripAnsi(output);if(Buffer.byteLength(text)<=maxBytes)return text;let rawLines=text.trimEnd().split(/\r?\n/),footer=`\
[Shortened from ${rawLines.length} lines.${logPath?` The whole output is in ${logPath}`:""}]`,header=formatFailingTests(failingTests,maxBytes*(1-MIN_DETAIL_RATIO)),budgetBytes=maxBytes-Buffer.byteLength(
header+footer)-GAP_BYTES,formatExcerpt=body=>takeFirstBytes([header,body,footer].filter(Boolean).join(`
`),maxBytes),lines=rawLines.map(line=>toDisplayLine(line,MAX_LINE_CHARS)),kinds=lines.map(classifyLine);if(kinds.every(kind=>kind==="other"))return formatExcerpt(extractHeadAndTail(text,budgetBytes,!!logPath));
let excerpt=new ExcerptBuilder(lines),isTestLog=kinds.includes("summary")||kinds.filter(kind=>kind==="pass").length>lines.length/10,hasFailures=kinds.includes("detail")||kinds.includes("headline"),hasNames=header!==
"",reversedIndexes=[...lines.keys()].reverse();if(isTestLog){let summaries=reversedIndexes.filter(index=>kinds[index]==="summary").slice(0,6);excerpt.addLines(summaries,budgetBytes*.15),addFailures(excerpt,
kinds,budgetBytes*.85,{hasFailures,hasNames});let tail=reversedIndexes.slice(0,MAX_TAIL_LINES).filter(index=>!hasFailures||kinds[index]!=="pass");excerpt.addLines(tail,budgetBytes)}else addFailures(excerpt,
kinds,budgetBytes*(hasFailures?.6:.3),{hasFailures,hasNames}),excerpt.addLines(lines.keys(),(excerpt.bytes+budgetBytes)/2),excerpt.addLines(reversedIndexes,budgetBytes);return formatExcerpt(excerpt.render(
!!logPath))}function classifyLine(line){let normalizedLine=line.replace(/ {5,}/g,"    ").trimEnd();return LINE_KIND_PATTERNS.find(([,patterns])=>patterns.some(pattern=>pattern.test(normalizedLine)))?.[0]??
"other"}function addFailures(excerpt,kinds,budgetBytes,{hasFailures,hasNames}){let findLines=kind=>[...kinds.keys()].filter(index=>kinds[index]===kind),details=findLines("detail").slice(0,MAX_FAILURES_READ),
headlines=findLines("headline").slice(0,MAX_FAILURES_READ),hints=details.length===0?findLines("hint").slice(hasFailures?-3:-10):[],blockTexts=new Set,blocks=[...details,...headlines,...hints].map(index=>listContextLines(
excerpt.lines,kinds,index)).filter(block=>{let text=block.map(index=>excerpt.lines[index]).join(`
`);return!blockTexts.has(text)&&blockTexts.add(text)}),detailedBlocks=blocks.filter(block=>block.length>1);for(let block of detailedBlocks)excerpt.addLines(block,Math.min(budgetBytes*.7,excerpt.bytes+
MAX_FAILURE_BYTES));hasNames||excerpt.addLines(headlines.length>0?headlines:details,budgetBytes);for(let block of blocks)excerpt.addLines(block,Math.min(budgetBytes,excerpt.bytes+MAX_FAILURE_BYTES))}function listContextLines(lines,kinds,anchor){
let collectLines=(step,maxDistance)=>{let indexes=[];for(let index=anchor+step;Math.abs(index-anchor)<=maxDistance;index+=step){let line=lines[index];if(line===void 0||kinds[index]!=="other"&&kinds[index]!==
"hint"||(!NOISE_LINE.test(line)&&!FRAMEWORK_FRAME.test(line)&&indexes.push(index),step<0&&FILE_HEADING.test(line)))break}return indexes},after=collectLines(1,lines[anchor]?.startsWith("___")?MAX_LINES_BEFORE:
MAX_LINES_AFTER),before=collectLines(-1,CAUSE_PRECEDES.test(lines[anchor]??"")?MAX_LINES_AFTER:MAX_LINES_BEFORE);return[anchor,...after.slice(0,12),...before,...after.slice(12)]}var ExcerptBuilder=class{constructor(lines){
this.lines=lines}lines;bytes=0;selectedIndexes=new Set;addLines(indexes,limitBytes){for(let index of indexes){if(this.selectedIndexes.has(index))continue;let isAdjacent=this.selectedIndexes.has(index-
1)||this.selectedIndexes.has(index+1),lineBytes=Buffer.byteLength(this.lines[index]??"")+1+(isAdjacent?0:GAP_BYTES);if(this.bytes+lineBytes>limitBytes)return;this.bytes+=lineBytes,this.selectedIndexes.
add(index)}}render(hasLog){let outputLines=[],nextIndex=0;for(let index of[...[...this.selectedIndexes].sort((a,b)=>a-b),this.lines.length])index-nextIndex<3&&this.lines.slice(nextIndex,index).every(line=>line.
trim()==="")||outputLines.push(formatOmittedLines(nextIndex,index-nextIndex,hasLog)),outputLines.push(...this.lines.slice(index,index+1)),nextIndex=index+1;return outputLines.join(`
`)}};function formatOmittedLines(startIndex,lineCount,hasLog){return`[\u2026 ${lineCount} lines omitted${hasLog?`: read the log at offset=${startIndex+1} limit=${lineCount}`:""}]`}function extractHeadAndTail(text,budgetBytes,hasLog){
let bytes=Buffer.from(text.trimEnd()),edgeBytes=Math.max(0,Math.floor(Math.min(budgetBytes,bytes.length)/2)-4),headEnd=bytes.lastIndexOf(`
`,edgeBytes),tailStart=bytes.indexOf(`
`,bytes.length-edgeBytes),omittedStart=headEnd>edgeBytes/2?headEnd:edgeBytes,omittedEnd=tailStart>=0&&bytes.length-tailStart>edgeBytes/2?tailStart+1:bytes.length-edgeBytes,lineCount=bytes.toString("la\
tin1",omittedStart,omittedEnd).split(`
`).length-2,head=takeFirstBytes(text,omittedStart),byteCommand=hasLog?`: tail -c +${omittedStart+1} on the log`:"",notice=omittedStart===headEnd&&omittedEnd===tailStart+1&&lineCount>0?formatOmittedLines(
head.split(`
`).length,lineCount,hasLog):`[\u2026 ${omittedEnd-omittedStart} bytes omitted${byteCommand}]`;return`${head}
${notice}
${takeLastBytes(text.trimEnd(),bytes.length-omittedEnd)}`}function toDisplayLine(line,maxChars){let displayLine=line.slice(line.trimEnd().lastIndexOf("\r")+1);return takeFirstChars(displayLine,maxChars)===
displayLine?displayLine:`${takeFirstChars(displayLine,maxChars*.75)} \u2026 ${takeLastChars(displayLine,maxChars*.25)}`}export{MAX_OUTPUT_BYTES,stripAnsi,formatFailingTests,extractLogExcerpt};
