import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{getRedactor,redactDeep}from"./chunk-VZCB7TBR.js";import{collapseWhitespace,sanitizeTerminalText}from"./chunk-2CETZWFS.js";import{createInterface}from"node:readline/promises";import{styleText}from"node:util";var EXIT_CODES={done:0,failed:1,usage:2,question:10,timeout:124};function printNote(line){process.stderr.write(`${getRedactor().redactAll(line)}
`)}function printResult({json,text},asJson,onFlushed){let redactor=getRedactor();process.stdout.write(`${asJson?JSON.stringify(redactDeep(redactor,json)):redactor.redactAll(text)}
`,onFlushed)}function colorizeText(color,text){return process.stdout.isTTY&&!process.env.NO_COLOR&&process.env.TERM!=="dumb"?styleText(color,text,{validateStream:!1}):text}function formatColumns(header,rows){
let lines=[header,...rows].map(row=>row.map(cell=>sanitizeTerminalText(collapseWhitespace(cell)))),widths=header.map((_,column)=>Math.max(...lines.map(row=>row[column]?.length??0)));return lines.map(row=>row.
map((cell,column)=>cell.padEnd(widths[column]??0)).join("  ")).map(line=>line.trimEnd()).join(`
`)}function formatHangingIndent(prefix,prefixWidth,text){let width=process.stdout.isTTY?process.stdout.columns-prefixWidth:0,lines=text.split(`
`).flatMap(line=>width>0&&!line.startsWith(" ")?wrapLine(line,width):line);return prefix+lines.join(`
${" ".repeat(prefixWidth)}`)}function wrapLine(line,width){let lines=[];for(let word of line.split(" ")){let lastLine=lines.at(-1);lastLine!==void 0&&lastLine.length+word.length<width?lines[lines.length-
1]=`${lastLine} ${word}`:lines.push(word)}return lines}async function promptForLine(prompt,signal){let terminal=createInterface({input:process.stdin,output:process.stderr}),closed=new Promise(resolve=>terminal.
once("close",()=>resolve(null))),redactedPrompt=getRedactor().redactAll(prompt),answer=await Promise.race([terminal.question(redactedPrompt,{signal}).catch(()=>null),closed]);return terminal.close(),answer}
function describeWrittenFiles(files,canForce=()=>!0){return files.map(({path,action})=>{let hint=action==="kept"&&canForce(path)?" (it differs; --force replaces it)":"";return`${colorizeText(action===
"kept"?"yellow":"green",action.padEnd(9))} ${sanitizeTerminalText(path)}${hint}`}).join(`
`)}export{EXIT_CODES,printNote,printResult,colorizeText,formatColumns,formatHangingIndent,promptForLine,describeWrittenFiles};
