import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var ALL_OPERATORS=["&&","||","|",";","&",`
`],LITERAL_TEXT=/\\[\s\S]|'[^']*'|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|#(?<=(?:^|(?<!\\)[ \t\n;&|(])#)[^\n]*/g,OPERATOR=/&&|\|\||(?<!>)\||(?<![<>|])&(?!>)|[;\n]/g;function quoteShellWord(word){return`'${word.replaceAll("'","'\\''")}'`}function maskShellLiterals(script){return script.replace(LITERAL_TEXT,text=>text.startsWith("#")?"#".padEnd(text.length,"_"):text.
startsWith('"')?text.replace(/\\?[\s\S]/g,token=>/^[$`]/.test(token)?"$":"_".repeat(token.length)):"_".repeat(text.length))}function splitShellCommands(script,separators=ALL_OPERATORS){let joinedScript=script.
replace(LITERAL_TEXT,text=>text===`\\
`?"":text),commands=[],start=0;for(let{0:operator,index}of maskShellLiterals(joinedScript).matchAll(OPERATOR))separators.includes(operator)&&(commands.push(joinedScript.slice(start,index)),start=index+
operator.length);return[...commands,joinedScript.slice(start)].map(command=>command.trim()).filter(Boolean)}export{quoteShellWord,maskShellLiterals,splitShellCommands};
