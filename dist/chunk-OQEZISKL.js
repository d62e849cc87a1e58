import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function we(){return{async:!1,breaks:!1,extensions:null,gfm:!0,hooks:null,pedantic:!1,renderer:null,silent:!1,tokenizer:null,walkTokens:null}}var W=we();function ht(i2){W=i2}var Pe={exec:()=>null};function me(i2){
let e=[];return n=>{let t=Math.max(0,Math.min(3,n-1)),r=e[t];return r||(r=i2(t),e[t]=r),r}}var Kt=/(^|[^\[])\^/g;function x(i2,e=""){let n=typeof i2=="string"?i2:i2.source,t={replace:(r,s)=>{let o=typeof s==
"string"?s:s.source;return o=o.replace(Kt,"$1"),n=n.replace(r,o),t},getRegex:()=>new RegExp(n,e)};return t}var gt=((i2="")=>{try{return!!new RegExp("(?<=1)(?<!1)"+i2)}catch{return!1}})(),Xt=/(?!-[ \t])(?:\|[ \t]*)?:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*(?:\|[ \t]*)?/,
Vt=x(/^ *([^\n ][^\n]*)\n {0,3}(delimiter)/).replace("delimiter",Xt).getRegex(),ft=/\[[\t\fxX\p{Z}]\]/u,Yt={codeRemoveIndent:/^(?: {0,3}\t| {1,4})/gm,codeTrailingBlankLine:/\n[ \t]+$/,listInterruptsParagraph:/^ {0,3}(?:[*+-]|0{0,8}1[.)])[ \t]+[^ \t\n]/,
indentCodeCompensation:/^( {1,3})(?:`{3}|~{3})/,beginningSpace:/^[ \t]{1,3}/,endingHash:/#$/,startingSpaceChar:/^ /,endingSpaceChar:/ $/,endingSpaceTabChar:/[ \t]$/,nonSpaceChar:/[^ ]/,newLineCharGlobal:/\n/g,
tabCharGlobal:/\t/g,leadingSpaceTab:/^[ \t]+/,leadingSpaceTabGlobal:/^[ \t]+/gm,multipleSpaceGlobal:/\s+/g,multipleSpaceTabGlobal:/[ \t\r\n]+/g,blankLine:/^[ \t]*$/,doubleBlankLine:/\n[ \t]*\n[ \t]*$/,
textIndentedContinuation:/^(?:\n(?: {4}| {0,3}\t)[ \t]*[^ \t\n][^\n]*)+/,blockquoteStart:/^ {0,3}>/,blockquoteSetextReplace:/\n {0,3}((?:=+|-+)[ \t]*)(?=\n|$)/g,blockquoteSetextReplace2:/^ {0,3}>[ \t]?/gm,
blockquoteMarkerWhitespace:/^( {0,3}>)(\t[ \t]*)/gm,blockquoteFenceOpen:/^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/,blockquoteFenceClose:/^ {0,3}(`{3,}|~{3,})[ \t]*$/,blockquoteListItemStart:/^ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)/,
nestedBlockMarker:/^ {0,3}(?:(?:[*+-]|\d{1,9}[.)])(?: |$)|> ?)/,onlyMarkers:/^[-*+>\d.) \t]*[-*+>.)][ \t]*$/,listSetextUnderline:/^ {0,3}(?:=+|-+)[ \t]*$/,setextContinuationIndent:/\n[ \t]+/g,listReplaceNesting:/^ {1,4}(?=( {4})*[^ ])/g,
listIsTask:x(/^marker[ \t]+\S/,"u").replace("marker",ft).getRegex(),listReplaceTask:x(/^marker[ \t]+/,"u").replace("marker",ft).getRegex(),listTaskCheckbox:ft,anyLine:/\n.*\n/,hrefBrackets:/^<([^\n]*)>$/,
tableHeader:x(/^header(?:\n|$)/).replace("header",Vt).getRegex(),tableDelimiter:/[:|]/,tableDelimiterRow:x(/^(?=[- \t]*[:|])[ \t]*delimiter$/).replace("delimiter",Xt).getRegex(),tableContent:/[^ \t\r\n]/,
tableRowBlankLine:/\n[ \t]*$/,tableAlignChars:/^\||\|[ \t]*$/g,tableAlignRight:/^[ \t]*-+:[ \t]*$/,tableAlignCenter:/^[ \t]*:-+:[ \t]*$/,tableAlignLeft:/^[ \t]*:-+[ \t]*$/,startATag:/^<a /i,endATag:/^<\/a>/i,
startPreScriptTag:/^<(pre|code|kbd|script)(\s|>)/i,endPreScriptTag:/^<\/(pre|code|kbd|script)(\s|>)/i,startAngleBracket:/^</,endAngleBracket:/>$/,pedanticHrefTitle:/^([^'"]*[^\s])\s+(['"])(.*)\2/,unicodeAlphaNumeric:/[\p{L}\p{N}\p{M}\p{Cf}]/u,
backtickRunOrEscape:/`+|\\([\p{P}\p{S}])/gu,numericCharacterReference:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));/,numericCharacterReferenceOrAmpersand:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,
escapeTest:/[&<>"']/,escapeReplace:/[&<>"']/g,escapeTestNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/,escapeReplaceNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,caret:Kt,
percentDecode:/%25/g,unchangedUrl:/^[\w\-.!~*'();/?:@&=+$,#%]*$/,findPipe:/\|/g,splitPipe:/ \|/,slashPipe:/\\\|/g,carriageReturn:/\r\n|\r/g,spaceLine:/^ +$/gm,notSpaceStart:/^\S*/,endingNewline:/\n$/,
listItemRegex:i2=>new RegExp(`^( {0,3}${i2})((?:[	 ][^\\n]*)?(?:\\n|$))`),nextBulletRegex:me(i2=>new RegExp(`^ {0,${i2}}(?:[*+-]|\\d{1,9}[.)])((?:[ 	][^\\n]*)?(?:\\n|$))`)),hrRegex:me(i2=>new RegExp(`\
^ {0,${i2}}((?:-[ 	]*){3,}|(?:_[ 	]*){3,}|(?:\\*[ 	]*){3,})(?:\\n+|$)`)),fencesBeginRegex:me(i2=>new RegExp(`^ {0,${i2}}(?:\`{3,}(?=[^\`\\n]*(?:\\n|$))|~~~)`)),headingBeginRegex:me(i2=>new RegExp(`^ {\
0,${i2}}#{1,6}(?:[ \\t\\n]|$)`)),pedanticHeadingBeginRegex:me(i2=>new RegExp(`^ {0,${i2}}#`)),htmlBeginRegex:me(i2=>new RegExp(`^ {0,${i2}}(?:</?(?:${mt})(?:[ \\t]+|\\n|$|/?>)|<(?:(?:script|pre|style|te\
xtarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)`,"i")),blockquoteBeginRegex:me(i2=>new RegExp(`^ {0,${i2}}>`)),nestedContainerMarkers:/^(?: {0,3}(?:(?:[*+-]|\d{1,9}[.)])[ \t]+|>[ \t]?))+/,nestedListMarkerSpace:/^([*+-]|\d{1,9}[.)])[ \t]+/,
listTextInterrupt:/^(?:[><]|#{1,6}(?:[ \t]|$)|```|~~~|(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)|(?:=+|-+)[ \t]*$|(?:[-*_][ \t]*){3,}$)|\|/,orderedListText:/^ {0,3}\d{1,9}[.)][ \t]+[^ \t\n]/},Kn=/^(?:[ \t]*(?:\n|$))+/,
Xn=/^((?: {4}| {0,3}\t)[^\n]+(?:\n(?:[ \t]*(?:\n|$))*)?)+/,Vn=/^ {0,3}(`{3,}(?=[^`\n]*(?:\n|$))|~{3,})([^\n]*)(?:\n|$)(?:|([\s\S]*?)(?:\n|$))(?: {0,3}(?:(?=`)\1`*|(?=~)\1~*)[ \t]*(?=\n|$)|$)/,Ze=/^ {0,3}((?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/,
Yn=/^ {0,3}(#{1,6})(?=[ \t\n]|$)([^\n]*)(?:\n+|$)/,pe=/ {0,3}#{1,6}(?:[ \t\n]|$)/,Jt=/ {0,3}(?:[*+-]|\d{1,9}[.)])/,mt="address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|d\
d|details|dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|menuitem|meta|nav|noframes|ol|optgroup|option|p|param|se\
arch|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul",xt=x(" {0,3}(?:</?(?:tag)(?:[ \\t]+|\\n|/?>)|<(?:(?:script|pre|style|textarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)").replace(
"tag",mt).getRegex(),en=/^(?!bull |blockCode|fences|blockquote|heading|html)((?:lineChar|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,Se=(i2,e,n=Yt.
listInterruptsParagraph)=>x(i2).replace(/listInterrupt/g,n).replace(/bull/g,Jt).replace(/blockCode/g,/(?: {4}| {0,3}\t)/).replace(/fences/g,/ {0,3}(?:`{3,}(?=[^`\n]*(?:\n|$))|~{3,})/).replace(/blockquote/g,
/ {0,3}>/).replace(/heading/g,e).replace(/hr/g,/ {0,3}(?:(?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/).replace(/html/g,xt).getRegex(),Jn=Se(x(en).replace("lineChar",/[^\n]/).getRegex(),
pe),er=/^(?!listInterrupt|fences|blockquote|heading|html)((?:[^\n]|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,tr=/^(?:bull |blockCode)/,nr=/^(?:[ \t]*(?:\n|$)|listInterrupt|fences|blockquote|heading|hr|html)/,
rr=/\n(?:[ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html)/,w={...Yt,lheadingStartBlocker:Se(tr,pe),lheadingLineInterrupt:Se(nr,pe),lheadingContInterrupt:Se(rr,pe)},tn=/^([^\n]+(?:\n(?!hr|heading|lheading|blockquote|fences|list|html|table|[ \t]+\n)[^\n]+)*)/,
sr=/^[^\n]+/,bt=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\\n]|\n(?![ \t]*\n))+/,ir=x(/^ {0,3}\[(label)\]:[ \t]*(?:\n[ \t]*)?([^<\x00-\x20\x7f][^\x00-\x20\x7f]*|<(?:\\.|[^\n<>\\])*>)(?:(?:[ \t]+(?:\n[ \t]*)?|[ \t]*\n[ \t]*)(title))?[ \t]*(?:\n+|$)/).
replace("label",bt).replace("title",/(?:"(?:\\[^\n]|\\(?=\n)|[^"\\\n]|\n(?![ \t]*\n))*"|'(?:\\[^\n]|\\(?=\n)|[^'\\\n]|\n(?![ \t]*\n))*'|\((?:\\[^\n]|\\(?=\n)|[^()\\\n]|\n(?![ \t]*\n))*\))/).getRegex(),
or=x(/^(bull)([ \t][^\n]*?)?(?:\n|$)/).replace(/bull/g,Jt).getRegex(),Rt=/<!--(?:-?>|[\s\S]*?(?:-->|$))/,nn=/[ \t]+[a-zA-Z:_][\w.:-]*(?:[ \t]*=[ \t]*"[^"\n]*"|[ \t]*=[ \t]*'[^'\n]*'|[ \t]*=[ \t]*[^\s"'=<>`]+)?/,
ar=x("^ {0,3}(?:<(script|pre|style|textarea)(?:[\\s>]|$)[\\s\\S]*?(?:</(?:script|pre|style|textarea)>[^\\n]*\\n*|$)|comment[^\\n]*(\\n+|$)|<(?=\\?)[\\s\\S]*?(?:\\?>[^\\n]*\\n*|$)|<![A-Z][\\s\\S]*?(?:>[^\\n]*\\n*|$)|<!\
\\[CDATA\\[[\\s\\S]*?(?:\\]\\]>[^\\n]*\\n*|$)|</?(tag)(?:[ \\t]+|\\n|/?>|$)[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|<(?!(?:script|pre|style|textarea)(?![a-z0-9-]))([a-z][a-z0-9-]*)(?:attribute)*?[ \\t]*/?>(?=[ \\t]*(?:\\n|$))\
[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|</[a-z][a-z0-9-]*[ \\t]*>(?=[ \\t]*(?:\\n|$))[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$))","i").replace("comment",Rt).replace("tag",mt).replace("attribute",nn).getRegex(),Ue=(i2,e=pe,n=!1)=>x(
tn).replace("hr",Ze).replace("heading",e).replace("|lheading","").replace(n?"table":"|table",n?w.tableHeader:"").replace("blockquote"," {0,3}>").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~\
)[^\\n]*(?:\\n|$)").replace("list",i2).replace("html",xt).getRegex(),rn=Ue(w.listInterruptsParagraph),sn=Ue(w.listInterruptsParagraph,pe,!0);function on(i2){return i2===sn?rn:i2}var Ot=/ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|\n|$)/,
lr=Ue(Ot),Ut=/ {0,3}> ?(?:(?!blank)(paragraph)|[^\n]*)(?:\n|$)/,an=i2=>x(/^(first)(?:next)*/).replace("first",x(Ut).replace("blank",/[ \t]*(?:\n|$)| {4}/).getRegex()).replace("next",x(Ut).replace("bla\
nk",/[ \t]*(?:\n|$)/).getRegex()).replace(/paragraph/g,i2).getRegex(),ur=an(lr),Tt={blockquote:ur,code:Xn,def:ir,fences:Vn,heading:Yn,hr:Ze,html:ar,lheading:Jn,lheadingAfterDef:Se(er,pe),list:or,newline:Kn,
paragraph:rn,table:Pe,text:sr},cr=x(/ {0,3}<(?:(?!(?:script|pre|style|textarea)(?![a-z0-9-]))[a-z][a-z0-9-]*(?:attribute)*?[ \t]*\/?|\/[a-z][a-z0-9-]*[ \t]*)>[ \t]*(?:\n|$)/,"i").replace("attribute",nn).
getRegex(),pr=x(/^header(?:\n((?:(?![ \t]*\n|hr|heading|blockquote|code|fences|list|html|tagLine)[^\n]*(?:\n|$))*)\n*|$)/,"i").replace("header",Vt).replace("hr",Ze).replace("heading",pe).replace("bloc\
kquote"," {0,3}>").replace("code","(?: {4}| {0,3}	)[^\\n]").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~)[^\\n]*(?:\\n|$)").replace("list",Ot).replace("html",xt).replace("tagLine",cr).getRegex(),
dr={...Tt,table:pr,paragraph:sn},ln=/ {0,3}#{1,6}(?:\s|$)/,hr=Se(x(en).replace("lineChar",/./).getRegex(),ln,/bull /),fr={...Tt,blockquote:an(Ue(Ot,ln)),html:x(`^ *(?:comment(?: *\\n|\\s*$)|<(tag)[\\s\\S]\
+?</\\1>(?: *\\n{2,}|\\s*$)|<tag(?:"[^"]*"|'[^']*'|\\s[^'"/>\\s]*)*?/?>(?: *\\n{2,}|\\s*$))`).replace("comment",Rt).replace(/tag/g,"(?!(?:a|em|strong|small|s|cite|q|dfn|abbr|data|time|code|var|samp|kb\
d|sub|sup|i|b|u|mark|ruby|rt|rp|bdi|bdo|span|br|wbr|ins|del|img)\\b)\\w+(?!:|[^\\w\\s@]*@)\\b").getRegex(),def:/^ *\[([^\]]+)\]: *<?([^\s>]+)>?(?: +(["(][^\n]+[")]))? *(?:\n+|$)/,heading:/^(#{1,6})(.*)(?:\n+|$)/,
fences:Pe,lheading:/^(.+?)\n {0,3}(=+|-+) *(?:\n+|$)/,paragraph:x(tn).replace("hr",Ze).replace("heading",` *#{1,6} *[^
]`).replace("|table","").replace("blockquote"," {0,3}>").replace("|fences","").replace("|list","").replace("|html","").replace("lheading",hr).getRegex()},gr=/^\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/,
kr=/^(`+)([^`]|[^`][\s\S]*?[^`])\1(?!`)/,un=/^( {2,}|\\)\n(?![ \t\n]*$)[ \t]*/,mr=/^(`+|[^`])(?:(?= {2,}\n)|[\s\S]*?(?:(?=[\\<!\[`*_]|\b_|$)|[^ ](?= {2,}\n)))/,le=/[\p{P}\p{S}]/u,ye=/[\s\p{P}\p{S}]/u,
Ce=/[^\s\p{P}\p{S}]/u,xr=x(/^((?![*_])punctSpace)/,"u").replace(/punctSpace/g,ye).getRegex(),br=/[\p{Pi}\p{Ps}"']/u,cn=/(?!~)[\p{P}\p{S}]/u,Rr=/(?!~)[\s\p{P}\p{S}]/u,Or=/(?:[^\s\p{P}\p{S}]|~)/u,Tr=x(/link|precode-code|html/,
"g").replace("link",/\[(?:[^\[\]`]|(?<a>`+)[^`]+\k<a>(?!`))*?\]\((?:\\[\s\S]|[^\\\(\)]|\((?:\\[\s\S]|[^\\\(\)])*\))*\)/).replace("precode-",gt?"(?<!`)()":"(^^|[^`])").replace("code",/(?<b>`+)[^`]+\k<b>(?!`)/).
replace("html",/<(?! )(?:[^<>]*?>|(?=[^<>]*<))/).getRegex(),pn=/^(?:\*+(?:((?!\*)punct)|([^\s*]))?)|^_+(?:((?!_)punct)|([^\s_]))?/,wr=x(pn,"u").replace(/punct/g,le).getRegex(),Pr=x(pn,"u").replace(/punct/g,
cn).getRegex(),Sr=/^(?:\*+(?:((?!\*)(?!openQuote)punct)|([^\s*]))?)|^_+(?:((?!_)(?!openQuote)punct)|([^\s_]))?/,yr=x(Sr,"u").replace(/openQuote/g,br).replace(/punct/g,le).getRegex(),dn="^[^_*]*?__[^_*\
]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)punctSpace(\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|not\
PunctSpace(\\*+)(?=notPunctSpace)",Cr=x(dn,"gu").replace(/notPunctSpace/g,Ce).replace(/punctSpace/g,ye).replace(/punct/g,le).getRegex(),Ir=x(dn,"gu").replace(/\(\?=\[\\s\]\|\$\)/g,"(?=~*(?:[\\s]|$))").
replace(/\(\?=punctSpace\|\$\)/g,"(?=~*(?:punctSpace|$))").replace(/\(\?=notPunctSpace\)/g,`(?=~*${Ce.source})`).replace(/\(\?=punct\)/g,"(?=~*punct)").replace(/notPunctSpace/g,Or).replace(/punctSpace/g,
Rr).replace(/punct/g,cn).getRegex(),Lr="^[^_*]*?__[^_*]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)[\\s](\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\
\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|(?:(?!\\*)punct|notPunctSpace)(\\*+)(?!\\*)(?=notPunctSpace)",_r=x(Lr,"gu").replace(/notPunctSpace/g,Ce).replace(/punctSpace/g,ye).replace(/punct/g,le).
getRegex(),Ar=x("^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunctSpace(_+)(?!_)(?=punctSpace|$)|(?!_)punctSpace(_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punc\
t(_+)(?!_)(?=punct)","gu").replace(/notPunctSpace/g,Ce).replace(/punctSpace/g,ye).replace(/punct/g,le).getRegex(),Er="^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunc\
tSpace(_+)(?!_)(?=punctSpace|$)|(?!_)[\\s](_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punct(_+)(?!_)(?=punct)|(?:(?!_)punct|notPunctSpace)(_+)(?!_)(?=notPunctSpace)",$r=x(Er,"gu").replace(/notPunctSpace/g,
Ce).replace(/punctSpace/g,ye).replace(/punct/g,le).getRegex(),Mr=x(/^~~?(?:((?!~)punct)|[^\s~])/,"u").replace(/punct/g,le).getRegex(),Br="^[^~]+(?=[^~])|(?!~)punct(~~?)(?=[\\s]|$)|notPunctSpace(~~?)(?!\
~)(?=punctSpace|$)|(?!~)punctSpace(~~?)(?=notPunctSpace)|[\\s](~~?)(?!~)(?=punct)|(?!~)punct(~~?)(?!~)(?=punct)|notPunctSpace(~~?)(?=notPunctSpace)",Hr=x(Br,"gu").replace(/notPunctSpace/g,Ce).replace(
/punctSpace/g,ye).replace(/punct/g,le).getRegex(),Dr=/\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/g,zr=x(/(`+)(?:[^`]|[^`][\s\S]*?[^`])\1(?!`)|`+|\\(punct)/,"gu").replace(/punct/g,le).getRegex(),qr=x(/^<(scheme:[^ \x00-\x1f<>]*|email)>/).
replace("scheme",/[a-zA-Z][a-zA-Z0-9+.-]{1,31}/).replace("email",/[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+(@)[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\.[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?)+(?![-_])/).
getRegex(),Fr=x(Rt).replace("(?:-->|$)","-->").getRegex(),jr=x("^comment|^</[a-zA-Z][a-zA-Z0-9-]*\\s*>|^<[a-zA-Z][a-zA-Z0-9-]*(?:attribute)*?\\s*/?>|^<\\?[\\s\\S]*?\\?>|^<![a-zA-Z][\\s\\S]*?>|^<!\\[CDATA\\[[\\s\\\
S]*?\\]\\]>").replace("comment",Fr).replace("attribute",/\s+[a-zA-Z:_][\w.:-]*(?:\s*=\s*"[^"]*"|\s*=\s*'[^']*'|\s*=\s*[^\s"'=<>`]+)?/).getRegex(),hn=/\[(?:\\[\s\S]|[^\[\]\\])*\]/,Ge=x(/(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\])|[^\[\]\\`])*?/).
replace("brackets",hn).getRegex(),Qe=/\\[^ \t\n\x00-\x1f]|\\(?=[ \t\n])|[^ \t\n\x00-\x1f\\()]/,Nr=x(/\((?:char)*\)/).replace("char",Qe).getRegex(),vr=x(/\((?:char|p1)*\)/).replace("char",Qe).replace("\
p1",Nr).getRegex(),Wr=x(/\((?:char|p2)*\)/).replace("char",Qe).replace("p2",vr).getRegex(),Gr=x(/(?!<)(?:char|p3)+/).replace("char",Qe).replace("p3",Wr).getRegex(),Zr=x(/^!?\[(label)\]\([ \t\n]*(href)(?:(?:[ \t]+(?:\n[ \t]*)?|\n[ \t]*)(title))?[ \t\n]*\)/).
replace("label",Ge).replace("href",x(/<(?:\\.|[^\n<>\\])*>|bareHref|(?=\))/).replace("bareHref",Gr).getRegex()).replace("title",/"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|\((?:\\[\s\S]|[^()\\])*\)/).
getRegex(),Ur=x(/^!?\[(label)\]\[(ref)\]/).replace("label",Ge).replace("ref",bt).getRegex(),Qr=x(/^!?\[(ref)\](?:\[\])?/).replace("ref",bt).getRegex(),Qt=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\]){1,999}/,Kr=x(
/(?:[^\[\]\\`]*(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\]))){0,999}?[^\[\]\\`]*?/).replace("brackets",hn).getRegex(),Xr=x("reflink|nolink(?!\\()","g").replace("refl\
ink",x(/^!?\[(label)\]\[(ref)\]/).replace("label",Kr).replace("ref",Qt).getRegex()).replace("nolink",x(/^!?\[(ref)\](?:\[\])?/).replace("ref",Qt).getRegex()).getRegex(),wt=/[hH][tT][tT][pP][sS]?|[fF][tT][pP]/,
Vr=/(?:[\w-]|\\[-_])/,Yr=/\\?\.(?=[a-zA-Z0-9])/,Pt=x(/(?:char+dot)+char*[a-zA-Z0-9](?!char|dot)/).replace(/char/g,Vr).replace(/dot/g,Yr).getRegex(),Jr=x(/(?:[A-Za-z0-9._+-]|\\[._+-])+(@)domain/).replace(
"domain",Pt).getRegex(),es=x(/(?:mailto:email|xmpp:email(?:\/[A-Za-z0-9@.]+)?)/).replace(/email/g,/(?:[A-Za-z0-9._+-]|\\[._+-])+@domain/).replace(/domain/g,Pt).getRegex(),St={anyPunctuation:Dr,anyPunctuationOutsideCode:zr,
autolink:qr,blockSkip:Tr,br:un,code:kr,del:Pe,delLDelim:Pe,delRDelim:Pe,emStrongLDelim:wr,emStrongRDelimAst:Cr,emStrongRDelimUnd:Ar,escape:gr,link:Zr,nolink:Qr,punctuation:xr,reflink:Ur,reflinkSearch:Xr,
tag:jr,text:mr,url:Pe},ts={...St,emStrongLDelim:yr,emStrongRDelimAst:_r,emStrongRDelimUnd:$r,link:x(/^!?\[(label)\]\((.*?)\)/).replace("label",Ge).getRegex(),reflink:x(/^!?\[(label)\]\s*\[([^\]]*)\]/).
replace("label",Ge).getRegex()},ns=/(?:[\w-]+\.){0,10}?[a-zA-Z0-9-]*_(?:[\w-]*\.[\w-]+|[\w-]+|(?=[^\s<]))(?!\.?[\w-])/;function fn(i2){return x(/^(?:emailHead[^a-zA-Z0-9](?=emailProtocol)|(`+|~+|[^`~])(?:(?=[`~])|(?= {2,}\n)|emailAhead[\s\S]*?(?:(?=[\\<!\[`*~_]|\b_|protocolStart(?:protocol):\/\/|wwwStart|$)|[^ ](?= {2,}\n)|[^a-zA-Z0-9](?=emailProtocol)emailTail)))/).
replace("emailHead",i2?/[A-Za-z0-9.+-]+(?=@)|/:"").replace("emailAhead",i2?/(?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)|/:"").replace("emailTail",i2?/|[^a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-](?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)/:
"").replace("protocolStart",gt?"(?<![a-zA-Z])":"").replace("protocol",wt).replace(/emailProtocol/g,/(?:mailto|xmpp):/).replace("wwwStart",gt?"(?<![^\\s*_~(])www\\.":"www\\.").getRegex()}function gn(i2){
return x(i2).replace(/\{2,\}/g,"*").getRegex()}var Ae={...St,emStrongRDelimAst:Ir,emStrongLDelim:Pr,delLDelim:Mr,delRDelim:Hr,url:x(/^emailProtocol|^((?:protocol):\/\/|www\.)(?!invalidDomain)(?:[a-zA-Z0-9\-]+\.?)+[^\s<]*|^email/).
replace("invalidDomain",ns).replace("emailProtocol",es).replace("protocol",wt).replace("email",Jr).getRegex(),del:/^(~~?)(?=[^\s~])((?:\\[\s\S]|[^\\])*?(?:\\[\s\S]|[^\s~\\]))\1(?=[^~]|$)/,text:fn(!0)},
kn={...Ae,br:x(un).replace("{2,}","*").getRegex(),text:gn(Ae.text)},kt={bare:x(/(^|[^A-Za-z0-9._+\\-]|\\(?![._+-]))(?:[A-Za-z0-9._+-]|\\[._+-])+(?=@domain)/,"g").replace("domain",Pt).getRegex(),urlStart:x(
/^(?:(?:protocol):\/\/|www\.[a-zA-Z0-9-]|(?:mailto|xmpp):)/).replace("protocol",wt).getRegex(),text:fn(!1)},rs={...kt,text:gn(kt.text)};function mn(i2){if(i2.url===Ae.url){if(i2.text===Ae.text)return kt;
if(i2.text===kn.text)return rs}}var de={normal:Tt,gfm:dr,pedantic:fr},G={normal:St,gfm:Ae,breaks:kn,pedantic:ts},ss={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;","'":"&#39;"},xn=i2=>ss[i2];function N(i2,e){
if(e){if(w.escapeTest.test(i2))return i2.replace(w.escapeReplace,xn)}else if(w.escapeTestNoEncode.test(i2))return i2.replace(w.escapeReplaceNoEncode,xn);return i2}function On(i2){return w.numericCharacterReference.
test(i2)?i2.replace(w.numericCharacterReferenceOrAmpersand,(e,n,t)=>{if(n===void 0&&t===void 0)return"&amp;";let r=n===void 0?Number.parseInt(t,16):Number.parseInt(n,10);return r===0||r>1114111||r>=55296&&
r<=57343?"\uFFFD":r===38?"&amp;":String.fromCodePoint(r)}):i2}function yt(i2){if(w.unchangedUrl.test(i2))return i2;try{i2=encodeURI(i2).replace(w.percentDecode,"%")}catch{return null}return i2}function is(i2){
let e=[],n=0;for(let t=i2.indexOf("|");t!==-1;t=i2.indexOf("|",t+1)){let r=t;for(;r>n&&i2[r-1]==="\\";)r--;(t-r)%2||(e.push(i2.slice(n,t)),n=t+1)}return e.push(i2.slice(n)),e}function Ke(i2,e){let n=i2.
includes("\\|"),t=n?is(i2):i2.split("|");if(w.tableContent.test(t[0])||t.shift(),t.length>0&&!w.tableContent.test(t[t.length-1])&&t.pop(),e)for(t.length>e&&(t.length=e);t.length<e;)t.push("");for(let r=0;r<
t.length;r++){let s=t[r],o=s.search(w.tableContent);if(o===-1){t[r]="";continue}let a=s.length;for(;!w.tableContent.test(s[a-1]);)a--;let l=s.slice(o,a);t[r]=n?l.replace(w.slashPipe,"|"):l}return t}function Y(i2,e){
let n=i2.length;for(;n>0&&i2[n-1]===e;)n--;return i2.slice(0,n)}function xe(i2){let e=i2.length;for(;e>0;){let n=i2.charCodeAt(e-1);if(n!==32&&n!==9&&n!==10)break;e--}return i2.slice(0,e)}function Ct(i2){
let e=i2.length;for(;e>0;){let t=i2.charCodeAt(e-1);if(t!==32&&t!==9&&t!==10)break;e--}let n=i2.indexOf(`
`,e);return n===-1?i2:e===0?"":i2.indexOf(`
`,n+1)===-1?i2:i2.slice(0,n)}function Ie(i2,e=!1){let n=e?w.multipleSpaceGlobal:w.multipleSpaceTabGlobal,t=i2.trim().replace(n," ").toLowerCase();return t.includes("\u0131")?t.split("\u0131").map(r=>r.
toUpperCase().toLowerCase()).join("\u0131"):t.toUpperCase().toLowerCase()}function It(i2,e){if(i2.indexOf(e[0])===-1&&i2.indexOf(e[1])===-1)return-1;let n=0;for(let t=0;t<i2.length;t++)if(i2[t]==="\\")
t++;else if(i2[t]===e[0])n++;else if(i2[t]===e[1]&&(n--,n<0))return t;return n>0?-2:-1}var os=`?!.,:*_'"~`;function as(i2){return i2>=48&&i2<=57||i2>=65&&i2<=90||i2>=97&&i2<=122}function bn(i2,e,n,t){
let r=0;for(let s=0;s<e;s++)i2[s]===n?r--:i2[s]===t&&r++;return r}function Tn(i2){let e=i2.length,n,t;for(;e>0;){let r=i2[e-1];if(r===")"){if(n??=bn(i2,e,"(",")"),n<=0)break;n--,e--}else if(r==="]"){if(t??=
bn(i2,e,"[","]"),t<=0)break;t--,e--}else if(r===";"){let s=e-2;for(;s>=0&&as(i2.charCodeAt(s));)s--;e=s>=0&&s<e-2&&i2[s]==="&"?s:e-1}else if(os.includes(r))e--;else break}return e}var ue=new WeakMap,Lt=0;
function _t(i2){let e={"*":-1,_:-1},n=-1,t=i2.length;for(let r=0;r<t;r++){let s=i2[r];if(s!=="*"&&s!=="_"&&s!=="~")continue;let o=r===0?`
`:i2[r-1],a=r+1;for(;a<t&&i2[a]===s;)a++;o!==" "&&o!=="	"&&o!==`
`&&o!=="\r"&&o!=="\f"&&(s==="~"?n=r:e[s]=r),r=a-1}return{maskedSrc:i2,lastPossibleEmStrongCloserIndex:e,lastPossibleDelCloserIndex:n}}function Rn(i2){let e={"*":[],_:[]},n={"*":[],_:[]},t=i2.length;for(let s=0;s<
t;s++){let o=i2[s];if(o!=="*"&&o!=="_")continue;let a=s===0?`
`:i2[s-1],l=s+1;for(;l<t&&i2[l]===o;)l++;a!==" "&&a!=="	"&&a!==`
`&&a!=="\r"&&a!=="\f"&&(e[o].push(s),n[o].push(l-s)),s=l-1}let r={"*":[],_:[]};for(let s of["*","_"]){let o=n[s],a=new Array(o.length),l=0;for(let c=o.length-1;c>=0;c--)l+=o[c],a[c]=l;r[s]=a}return{closerRunStarts:e,
closerCharSuffix:r}}function wn(i2,e,n,t){let r=e===void 0?{}:_t(e);n&&(r.tag=n),t&&(r.code=t,Lt++);let s=ue.get(i2);s?s.push(r):ue.set(i2,[r])}function Pn(i2){let e=ue.get(i2);e&&(e.pop()?.code&&Lt--,
e.length===0&&ue.delete(i2))}function Xe(i2,e,n){let t=ue.get(i2)?.at(-1);return t?.maskedSrc===e?t.lastPossibleEmStrongCloserIndex[n]:_t(e).lastPossibleEmStrongCloserIndex[n]}function Sn(i2,e,n,t){let r=ue.
get(i2)?.at(-1),s;r&&r.maskedSrc===e?(r.closerRunIndex||(r.closerRunIndex=Rn(e)),s=r.closerRunIndex):s=Rn(e);let o=s.closerRunStarts[n],a=0,l=o.length;for(;a<l;){let c=a+l>>>1;o[c]<t?a=c+1:l=c}return a<
o.length?s.closerCharSuffix[n][a]:0}function Ve(i2,e){let n=ue.get(i2)?.at(-1);return n?.maskedSrc===e?n.lastPossibleDelCloserIndex:_t(e).lastPossibleDelCloserIndex}function At(i2,e){let n=ue.get(i2)?.
at(-1)?.tag;return n&&n.currentSrc===e?n:void 0}function Ee(i2,e){let n=i2.lastGt??=i2.src.lastIndexOf(">");if(n<=e)return!1;let t=i2.src,r=t.charCodeAt(e+1);return r===63?(i2.lastPiEnd??=t.lastIndexOf(
"?>"))>=e+2:r===33?t.charCodeAt(e+2)===45&&t.charCodeAt(e+3)===45?(i2.lastCommentEnd??=t.lastIndexOf("-->"))>=e+2:t.startsWith("<![CDATA[",e)?(i2.lastCdataEnd??=t.lastIndexOf("]]>"))>=e+9:n>=e+3:!0}function yn(i2,e){
if(Lt===0)return;let n=ue.get(i2)?.at(-1)?.code;return n&&n.currentSrc===e?n:void 0}function Ye(i2,e){let n=e;for(;i2.charCodeAt(n)===96;)n++;return n-e}function Je(i2,e,n){for(;(e=i2.indexOf("`",e))!==
-1;){let t=Ye(i2,e);if(t===n)return e;e+=t}return-1}function $e(i2,e=0){let n=e,t="";for(let r of i2)if(r==="	"){let s=4-n%4;t+=" ".repeat(s),n+=s}else t+=r,n++;return t}function Et(i2,e,n){let t=n.blockquoteFenceClose.
exec(i2)?.[1];return t&&t[0]===e[0]&&t.length>=e.length}function Cn(i2,e){let n=0,t=0;for(;i2[t]===" "||i2[t]==="	";){let r=i2[t]==="	"?4-n%4:1;if(n+r>e)return n<e?" ".repeat(n+r-e)+i2.slice(t+1):i2.slice(
t);n+=r,t++}return i2.slice(t)}function In(i2){let e="",n=0;for(let t=0;t<i2.length;t++){let r=i2[t],s="",o=0,a=0,l=0,c=0,d=0;for(;d<r.length&&l<c+4;d++)if(r[d]===" "||r[d]==="	")l+=r[d]===" "?1:4-l%4;else if(r[d]===
">"&&(!e||o<n))s+=" ".repeat(l-s.length)+">",l++,o++,a=d+1,c=l+ +(r[a]===" "||r[a]==="	");else break;o!==n&&(e="");let p=o?s+" ".repeat(l-s.length)+r.slice(d):r,f=p.slice(c);if(e){if(!Et(f,e,w)){r[a]===
"	"&&s.length%4!==3&&(s+=" ".repeat(4-s.length%4),a++),i2[t]=s+r.slice(a);continue}e=""}else{if(w.blockquoteListItemStart.test(f))break;e=w.blockquoteFenceOpen.exec(f)?.[1]??"",n=o}i2[t]=p}}var at=G.normal.
tag,$t=G.normal.autolink,Dn=G.normal.code,Mt=G.normal.anyPunctuationOutsideCode;function zn(i2,e,n,t){if(n===Dn){let s=Ye(i2,e);if(!t.has(s)){let o=Je(i2,e+s,s);if(o!==-1)return o+s-1;t.add(s)}return e+
s-1}let r=n.exec(i2.slice(e));return r?e+r[0].length-1:e}function ls(i2,e){if(!i2.includes("\\")||!i2.includes("\\[")&&!i2.includes("\\]"))return i2;let n="",t=0,r;for(let s=0;s<i2.length;s++){if(i2[s]===
"\\"&&i2[s+1]!==void 0){(i2[s+1]==="["||i2[s+1]==="]")&&(n+=i2.slice(t,s)+i2[s+1],t=s+2),s++;continue}i2[s]==="`"&&(s=zn(i2,s,e.inline.code,r??=new Set))}return t===0?i2:n+i2.slice(t)}function Ln(i2,e,n,t,r){
let s=e.href,o=e.title||null,a=ls(i2[1],r),l=i2[0].charAt(0)==="!",c=t.state.inLink,d=t.state.linkEmitted,p=t.state.inRawBlock;t.state.inLink=!0,t.state.linkEmitted=!1;let f,b=!1,h=!1;try{f=t.inlineTokens(
i2[1]),b=t.state.linkEmitted,h=!0}finally{t.state.linkEmitted=d,t.state.inLink=c,(l||!h)&&(t.state.inRawBlock=p)}if(!l){if(b){t.state.inRawBlock=p;return}t.state.linkEmitted=!0}return{type:l?"image":"\
link",raw:n,href:s,title:o,text:a,tokens:f}}function us(i2,e,n,t){let r=n.other.indentCodeCompensation.exec(i2);if(r===null)return e;let s=r[1].length;return e.split(`
`).map(o=>{let a=n.other.beginningSpace.exec(o);if(a===null)return o;let[l]=a,c=l.indexOf("	");if(c!==-1&&c<s){if(t)return" ".repeat(4-s)+o.slice(c+1);if(i2[s]==="~")return o}return o.slice(Math.min(l.
length,s))}).join(`
`)}function et(i2,e,n){return i2.includes("	")?i2.replace(n.leadingSpaceTab,t=>$e(t,e)):i2}function tt(i2){let e=i2.indexOf(`
`);return e<0?i2:i2.slice(0,e)}function nt(i2,e,n){let t=e.listTextInterrupt.exec(i2);return!t||n&&t[0]==="|"}function _n(i2,e,{other:n}){if(i2==="?")return i2;if(i2)return Et(e,i2,n)?"":i2;let t=0;for(;t<
3&&e[t]===" ";)t++;return e[t]==="<"||e[t]===">"||n.blockquoteListItemStart.test(e)?"?":e[t]!=="`"&&e[t]!=="~"?"":n.blockquoteFenceOpen.exec(e)?.[1]??""}function cs(i2,e,n,t,r){let s=n.split(`
`),o=0,a=0;for(let l of i2){if(!e.startsWith(l.raw,o))return;let c=a,d=l.raw.split(`
`);if(o+=l.raw.length,a+=d.length-1,l.type!=="code"||l.codeBlockStyle==="indented")continue;let p=d.at(-1)?d:d.slice(0,-1),f=r.blockquoteFenceOpen.exec(p[0])?.[1],b=r.blockquoteFenceClose.exec(p.at(-1))?.[1];
if(!f)continue;let h=r.indentCodeCompensation.exec(l.raw)?.[1].length??0,P=s.slice(c+1,c+p.length-(b?.[0]===f[0]&&b.length>=f.length?1:0));if(!P.some(u=>u.includes("	")))continue;let m=P.map(u=>Cn(u,t+
h)).join(`
`);l.text=!m||m.endsWith(`
`)?m+`
`:m}}function An(i2,e,n){let t=i2,r=0,s=i2.startsWith(" >")?1:0,o=!0,a;for(;!e.test(t)&&(a=n.other.nestedBlockMarker.exec(t));){let c=i2.length-t.length+a[0].search(n.other.nonSpaceChar);o&&(r+=c-s,s=
c),o=i2[c]!==">",t=t.slice(a[0].length),o||(s=i2.length-t.length)}let l=i2.search(n.other.nonSpaceChar);return l>1&&i2[l]===">"?[t,-1]:[t,o?r+i2.length-t.length+t.search(n.other.nonSpaceChar)-s:r]}function En(i2,e){
return e.orderedListText.test(i2)&&!e.listInterruptsParagraph.test(i2)}function ps(i2,e,n){let t="",r;for(;r=n.other.nestedListMarkerSpace.exec(i2);){let s=$e(r[0],e);if(t+=s,e+=s.length,i2=i2.slice(r[0].
length),s.length-r[1].length>4)break}return t+i2}function $n(i2,e,n,t,r){if(!e.includes("<"))return!1;let s=t.inline.tag===at,o=t.inline.autolink===$t,a=s||o?At(r,i2)??{src:i2,currentSrc:i2}:void 0,l=a?
a.src.length-i2.length:0,c=a?a.lastGt??=a.src.lastIndexOf(">"):0;if(s&&o&&c<=l+n)return!1;let d;for(let p=0;p<e.length;p++){if(e[p]==="\\"){p++;continue}if(e[p]==="`"){p=zn(e,p,t.inline.code,d??=new Set);
continue}if(e[p]!=="<")continue;let f=l+n+p;if(s&&o&&c<=f)return!1;let b=i2.slice(n+p),h=(!s||Ee(a,f)?t.inline.tag.exec(b):null)||(!o||c>f?t.inline.autolink.exec(b):null);if(h){if(h[0].length>e.length-
p)return!0;p+=h[0].length-1}}return!1}function it(i2){if(!i2)return!1;let e=i2.length-1;for(;e>=0&&i2[e].type==="space";){if(i2[e].raw.includes(`
`))return!1;e--}let n=i2[e];return!n||n.raw.endsWith(`
`)?!1:n.type==="paragraph"||n.type==="text"||n.type==="def"?!0:n.type==="list"?it(n.items.at(-1)?.tokens):n.type==="blockquote"?it(n.tokens):!1}var Mn=new WeakMap;function Bn(i2,e){if(i2.ahead&&(i2.ahead.
left-=e)<0)throw new Error}function ds(i2,e,n,t){let{state:r,inlineQueue:s,tokens:o}=i2,{links:a}=o;n.left-=e.length,n.depth++,i2.state={...r,top:!1,lineColumn:t,ahead:n},i2.inlineQueue=[],o.links=Object.
create(null);try{return it(i2.blockTokens(e,[]))}catch{return!0}finally{i2.state=r,i2.inlineQueue=s,o.links=a,n.depth--}}function Hn(i2,e){return i2.includes("	")&&i2.split(`
`).some(n=>e.tableDelimiterRow.test(n.trimStart().replace(e.nestedContainerMarkers,"")))}function rt(i2,e){return e?.lineColumn?.(i2.length-i2.indexOf(`
`)-1)===-1}function st(i2,e){if(!i2||!e.other.tableDelimiter.test(i2[2]))return;let n=Ke(i2[1]),t=Ke(i2[2]);if(n.length===t.length)return[n,t]}var hs=new Set(["code","heading","hr","html","table"]),z=class i{options;rules;lexer;constructor(e){
this.options=e||W}space(e){let n=this.rules.block.newline.exec(e);if(n&&n[0].length>0)return{type:"space",raw:n[0]}}code(e){let n=this.lexer?.state.lastToken?.type;if(!this.options.pedantic&&(n==="def"||
this.options.gfm&&(n==="paragraph"||n==="text")))return;let t=this.rules.block.code.exec(e);if(t){let r=this.options.pedantic?t[0]:Ct(t[0]).replace(this.rules.other.codeTrailingBlankLine,""),s=r.replace(
this.rules.other.codeRemoveIndent,"");return{type:"code",raw:r,codeBlockStyle:"indented",text:s}}}fences(e){let n=this.rules.block.fences.exec(e);if(n){let t=n[0],r=us(t,n[3]||"",this.rules,this.lexer.
state.top&&!this.lexer.state.inBlockquote);n[3]!==void 0&&(r===""||r.endsWith(`
`))&&(r+=`
`);let s=n[2];if(s){let o=0,a=s.length;for(;o<a&&(s[o]===" "||s[o]==="	");)o++;for(;a>o&&(s[a-1]===" "||s[a-1]==="	");)a--;s=s.slice(o,a).replace(this.rules.inline.anyPunctuation,"$1")}return{type:"co\
de",raw:t,lang:s,text:r}}}heading(e){let n=this.rules.block.heading.exec(e);if(n){let t;if(this.options.pedantic)t=n[2].trim(),this.rules.other.endingHash.test(t)&&(t=Y(t,"#").trim());else{if(t=xe(n[2]),
this.rules.other.endingHash.test(t)){let r=Y(t,"#");(!r||this.rules.other.endingSpaceTabChar.test(r))&&(t=xe(r))}t=t.replace(this.rules.other.leadingSpaceTab,"")}return{type:"heading",raw:Y(n[0],`
`),depth:n[1].length,text:t,tokens:this.lexer.inline(t)}}}hr(e){let n=this.rules.block.hr.exec(e);if(n)return{type:"hr",raw:Y(n[0],`
`)}}blockquote(e){let n=this.rules.block.blockquote.exec(e);if(n){let t=Y(n[0],`
`).split(`
`),r=t.length,s=[],o=[],{pedantic:a,gfm:l}=this.options,c=l&&!a,{state:d}=this.lexer,{other:p}=this.rules,{top:f,lineColumn:b,inBlockquote:h,lastToken:P}=d,m=n[0].includes("	"),u=b&&m?new Map:void 0,k=0,
S=0,y=0,L,O="";Bn(d,n[0].length),d.inBlockquote=!0,d.lineColumn=u&&(g=>u.get(k-1-g)??0);try{for(;S<r;){let g=L?r:S;for(;g<r&&!p.blockquoteStart.test(t[g])&&!(g>S&&c&&p.tableDelimiterRow.test(t[g]));)g++;
for(;g<r&&p.blockquoteStart.test(t[g]);)g++;let _=t.slice(S,g);m&&!L&&f&&!h&&In(_);let T=y;for(let I=0;I<_.length;I++){let E=_[I];if(E[0]===">"||p.blockquoteStart.test(E)){let Z=E.indexOf(">")+1;E=E.slice(
Z);let ee=E[0]===" "||E[0]==="	";if(m){let A=(b?.(e.length-T)??0)+Z;E[0]==="	"&&L?.type!=="blockquote"&&(E=et(E,A,p)),u?.set(k,A+Number(ee))}ee&&(E=E.slice(1))}else!L&&I&&p.listSetextUnderline.test(E)?
E="    "+E.trimStart():L?.type==="list"&&c&&p.tableDelimiterRow.test(E)&&(E=E.trimStart());T+=t[S+I].length+1,k+=E.length+1,_[I]=E}let R=_.join(`
`);if(L){let I=L.raw+O,E=I+`
`+R;d.lastToken=o.at(-1),d.top=f;let Z=this[L.type](E);o.push(Z);let ee=Z.raw.slice(I.length).split(`
`).length-1;if(L.type==="blockquote"){E.slice(Z.raw.length)===`
`&&(ee=_.length);let A=s.pop();s.push(A.slice(0,Math.max(0,A.length-O.length-L.text.length))+Z.text)}for(let A=0;A<ee;A++){let ie=t[S++];y+=ie.length+1,L.type==="list"&&s.push(p.blockquoteStart.test(ie)?
_[A]:ie)}if(L=void 0,S===r||!p.blockquoteStart.test(t[S]))break;continue}if(S=g,y=T,s.push(R),d.top=!0,d.lastToken=P,this.lexer.blockTokens(R,o,!0),g===r)break;let C=o.length-1;if(O="",!a)for(;o[C]?.type===
"space";)O=o[C--].raw+O;let H=o[C]?.type;if(hs.has(H)||H==="list"&&!a&&!it(o[C].items.at(-1)?.tokens))break;(H==="blockquote"||H==="list")&&(L=o[C],o.length=C)}}finally{d.lineColumn=b,d.top=f,d.inBlockquote=
h,d.lastToken=P}return{type:"blockquote",raw:e.slice(0,y-1),tokens:o,text:s.join(`
`)}}}list(e){let{block:n,other:t}=this.rules,r=n.list.exec(e);if(r){let{state:s,inlineQueue:o}=this.lexer,{pedantic:a,gfm:l}=this.options,c=l&&!a,d=s.lastToken?.type;if(!a&&(d==="text"||d==="def")&&!t.
listInterruptsParagraph.test(e))return;let p=e,f=r[1].trim(),b=f.length>1,h={type:"list",raw:"",ordered:b,start:b?+f.slice(0,-1):"",loose:!1,items:[]},P=t.listItemRegex(b?"\\d{1,9}\\"+f.slice(-1):a?"[\
*+-]":"\\"+f),{lineColumn:m,top:u,ahead:k}=s,S=[],y=!1,L=!this.options.pedantic&&this.fences===i.prototype.fences&&!this.options.extensions?.block?.length,O=[];for(;e&&(r=P.exec(e))&&!n.hr.test(e);){let T="",
R,C=0,H=!1,I=m?.(e.length)??0,E=e;e=e.slice(r[0].length);let Z=tt(r[2]),ee=r[1].length,A=a?$e(Z,ee):et(Z,I+ee,t),ie=t.blankLine.test(A),D=ie?tt(e):"",ze=ie?1:A.search(t.nonSpaceChar);ze>4&&(ze=1);let U=a?
2:ee+ze;if(a?T=A.replace(t.leadingSpaceTab,""):ie||(A=A.slice(ze),s.top&&!s.inBlockquote&&A.includes("	")&&(A=ps(A,U,this.rules)),T=A),ie&&t.blankLine.test(D))do e=e.slice(D.length+1),D=tt(e);while(e&&
t.blankLine.test(D));else if(e){let qe=t.nextBulletRegex(U),Re=t.hrRegex(U),jt=t.fencesBeginRegex(U),Nt=(a?t.pedanticHeadingBeginRegex:t.headingBeginRegex)(U),vt=t.htmlBeginRegex(U),Un=t.blockquoteBeginRegex(
U),fe=!1,B=a?-2:-1,Oe=0,X=0,Wt=!1,Gt=!0,Fe=0,je="";for(;e;){let pt=tt(e);if(D=a?pt.replace(t.listReplaceNesting,"  "):pt,qe.test(D)||Un.test(D)||jt.test(D)||Nt.test(D)||vt.test(D)||Re.test(D))break;let ge=a?
D:et(D,0,t),Te=ge.search(t.nonSpaceChar);if(Te>=U||t.blankLine.test(D))T+=`
`+ge.slice(U),fe=!1;else{if(ie)break;let te=c&&t.tableDelimiterRow.test(D);if(!a&&!fe){let V=!1,re="";for(let v of T.slice(Fe).split(`
`)){if(je=_n(je,v,this.rules),B===-2)continue;let F=v.search(t.nonSpaceChar),Le=(B===-1||X<0)&&!Gt;if(Gt=F<0,Fe+=v.length+1,re&&(F<0||F>=B)){re=_n(re,v.slice(B),this.rules);continue}if(re="",te&&F<0&&
B>0&&!Oe){V=!0;continue}if(V&&F>=B+4)continue;if(V=!1,F<0){B=-1;continue}let Q=v.slice(F);if(te&&(X=-1),B>=0){let se=X>=0?X:B;if(F>=se+4||nt(Q,t,te)||te&&t.blockquoteListItemStart.test(Q)&&!t.listInterruptsParagraph.
test(Q)||F>=B&&X===B&&En(Q,t)||Wt&&F>=se&&Q[0]===">"&&En(Q.replace(t.blockquoteSetextReplace2,""),t))continue}B=-1;let K=te?$e(v,I+U):v,[ae,Zt]=K.includes("	")?[K,F]:An(K,Re,this.rules),We=ae.search(t.
nonSpaceChar);if(We<0)continue;let _e=ae.slice(We);if(We<4&&nt(_e,t,te)){B=K.length-_e.length;let se=K.indexOf(">");te&&se>=0&&se<B&&(B=se),Oe=ae===K?B+4:0,X=Zt,Wt=se===Zt&&K.lastIndexOf(">",B)===se,(Le&&
Q[0]!==">"&&!t.listInterruptsParagraph.test(Q)||n.def.test(_e)||te&&(K.includes("|")||K.includes(">")))&&(X=-1)}else if(te&&ae!==K&&!t.blockquoteStart.test(K)){if(_e[0]==="<"){let se=ae+T.slice(Fe-1);
n.html.exec(se)?.[0]===se&&(re="?")}else re=t.blockquoteFenceOpen.exec(ae)?.[1]??"";B=K.length-ae.length,Oe=0,V=!0}else We<4&&"`~<".includes(_e[0])&&(B=-2)}if(re||je&&je!=="?")break;if(t.onlyMarkers.test(
A)&&(k?k.depth<2:fs(this))){let v=xe(T),F=2*T.length+100,Le=k?0:Mn.get(o)??2e4,Q=k??{left:F+Le-C,depth:0};if(v.length<=Q.left){let K=ds(this.lexer,v,Q,R||te||c&&Hn(v,t)?ae=>R?.has(v.length-ae)?-1:I+U:
void 0);if(k||(C=F-Math.max(Q.left-Le,0),Q.left<Le&&Mn.set(o,Math.max(Q.left,0))),!K){H=!!te&&v.includes("	");break}}}V&&(B=-1)}let ke=A;if(!a&&!T.includes(`
`)&&!A.includes("	")&&([ke]=An(A,Re,this.rules),t.blankLine.test(ke)))break;let dt=!fe&&ke.replace(t.tabCharGlobal,"    ").search(t.nonSpaceChar)>=4;if(!fe){if(dt&&B<0||jt.test(ke)||Nt.test(ke)||vt.test(
ke)||Re.test(ke))break;if(!a){let V=A.replace(t.nestedContainerMarkers,"");if(n.fences.test(V)||n.heading.test(V)||n.hr.test(V))break}}let Qn=!a&&t.listSetextUnderline.test(D)&&(dt||fe||!D.includes("	")&&
n.lheading.test(`${A}
${D}`)),Ne=ge.slice(Te),ve=Qn?" ".repeat(dt?Oe:B>=0&&!Oe?0:4)+D.trimStart():D;if(te)(R??=new Set).add(T.length+1),ve=D.trimStart();else if(B>=0&&!Oe&&X>=0&&Te>=4&&X+4<=Te+U)ve=!l&&B>X&&nt(Ne,t)?Ne:" ".
repeat(Math.max(X+4,B>X?Te:0))+Ne;else{let V=!a&&!fe&&ge.startsWith("    ")?n.list.exec(A):null;if(V?.[2]){let re=V[1].length,v=et(V[2],re,t),F=v.search(t.nonSpaceChar);F>0&&F<=4&&!t.nestedBlockMarker.
test(v.slice(F))&&Te>=re+F&&t.listInterruptsParagraph.test(ge.slice(re+F))&&(ve=`    ${ge}`)}nt(Ne,t)||(X=-1)}T+=`
`+ve,Fe=T.length+1,fe=!0}ie=t.blankLine.test(D),e=e.slice(pt.length+1),A=ge.slice(U)}}let Ft=E.slice(0,E.length-e.length);if(h.loose||(h.loose=y,y=t.doubleBlankLine.test(Ft)),R||H||c&&Hn(T,t)){let qe=h.
items.length;S[qe]=Re=>R?.has(h.items[qe].text.length-Re)?-1:I+U}h.items.push({type:"list_item",raw:Ft,task:!!l&&t.listIsTask.test(T),loose:!1,text:T,tokens:[]}),L&&O.push(U)}let g=h.items.at(-1);if(g)
g.raw=xe(g.raw),g.text=xe(g.text);else return;if(h.raw=xe(p.slice(0,p.length-e.length)),k&&e)return h;let _=[];for(let T=k?h.items.length-1:0;T<h.items.length;T++){let R=h.items[T];s.top=!1,_.push(o.length),
s.lineColumn=S[T];try{Bn(s,R.text.length),R.tokens=this.lexer.blockTokens(R.text,[])}finally{s.lineColumn=m,s.top=u}if(k)return h;if(L&&R.raw.includes("	")&&R.tokens.some(C=>C.type==="code")&&cs(R.tokens,
R.text,R.raw,O[T],t),!h.loose){for(let C of R.tokens)if(C.type==="space"&&t.anyLine.test(C.raw)){h.loose=!0;break}}}for(let T=0;T<h.items.length;T++){let R=h.items[T],C=R.tokens[0];if(R.task&&(C?.type===
"text"||C?.type==="paragraph")){R.text=R.text.replace(t.listReplaceTask,""),C.raw=C.raw.replace(t.listReplaceTask,""),C.text=C.text.replace(t.listReplaceTask,"");for(let I=_[T];I<o.length;I++)if(o[I].
tokens===C.tokens){o[I].src=o[I].src.replace(t.listReplaceTask,"");break}let H=t.listTaskCheckbox.exec(R.raw);if(H){let I={type:"checkbox",raw:H[0]+" ",checked:H[0][1]==="x"||H[0][1]==="X"};R.checked=
I.checked,h.loose?C.tokens?(C.raw=I.raw+C.raw,C.text=I.raw+C.text,C.tokens.unshift(I)):R.tokens.unshift({type:"paragraph",raw:I.raw,text:I.raw,tokens:[I]}):R.tokens.unshift(I)}}else R.task&&(R.task=!1);
if(h.loose){R.loose=!0;for(let H of R.tokens)H.type==="text"&&(H.type="paragraph")}}return h}}html(e){let n=this.rules.block.html.exec(e);if(n){let t=this.lexer.state.lastToken?.type;if(!this.options.
pedantic&&(t==="paragraph"||t==="text"||t==="def")&&!this.rules.other.htmlBeginRegex(4).test(e))return;let r=Ct(n[0]),s=r===n[0]?r:r+`
`;return{type:"html",block:!0,raw:r,pre:n[1]==="pre"||n[1]==="script"||n[1]==="style",text:s}}}def(e){let n=this.rules.block.def.exec(e);if(n){if(!this.rules.other.startAngleBracket.test(n[2])&&It(n[2],
"()")!==-1)return;let t=Ie(n[1],this.options.pedantic),r=n[2]?n[2].replace(this.rules.other.hrefBrackets,"$1").replace(this.rules.inline.anyPunctuation,"$1"):"",s=n[3]?n[3].substring(1,n[3].length-1).
replace(this.rules.inline.anyPunctuation,"$1"):n[3];return{type:"def",tag:t,raw:Y(n[0],`
`),href:r,title:s}}}table(e){let{block:n,other:t}=this.rules,r;if(this.options.gfm&&!this.options.pedantic){let p=e.includes(`
`)&&t.tableHeader.exec(e);if(!p)return;if(r=st(p,this.rules),!r||rt(e,this.lexer?.state)){this.lexer&&(this.lexer.state.rejectedTable=p[0]);return}}let s=n.table.exec(e);if(!s||(r??=st(s,this.rules),!r))
return;let[o,a]=r,l=s[3]&&t.tableContent.test(s[3])?s[3].replace(t.tableRowBlankLine,"").split(`
`):[],c=a.map(p=>t.tableAlignRight.test(p)?"right":t.tableAlignCenter.test(p)?"center":t.tableAlignLeft.test(p)?"left":null),d=(p,f)=>p.map((b,h)=>({text:b,tokens:this.lexer.inline(b),header:f,align:c[h]}));
return{type:"table",raw:Y(s[0],`
`),header:d(o,!0),align:c,rows:l.map(p=>d(Ke(p,o.length),!1))}}lheading(e){let{block:n,other:t}=this.rules,s=(!this.options.pedantic&&this.lexer?.state.lastToken?.type==="def"?n.lheadingAfterDef:n.lheading).
exec(e);if(s){if(this.options.gfm&&!this.options.pedantic&&t.tableDelimiter.test(s[1]))for(let a=0,l;(l=s[1].indexOf(`
`,a))>=0;a=l+1){let c=t.tableHeader.exec(s[1].slice(a));if(c&&!rt(e.slice(a),this.lexer?.state)){if(st(c,this.rules)){this.lexer&&(this.lexer.state.lheadingTableStop=e.length-a);return}break}}let o=s[1].
trim();return!this.options.pedantic&&o.includes(`
`)&&(o=o.replace(t.setextContinuationIndent,`
`)),{type:"heading",raw:Y(s[0],`
`),depth:s[2].charAt(0)==="="?1:2,text:o,tokens:this.lexer.inline(o)}}}paragraph(e){let{block:n,other:t}=this.rules,r=this.lexer.state.rejectedTable,o=(r&&e.startsWith(r)?on(n.paragraph):n.paragraph).
exec(e);if(o){let a=o[1].endsWith(`
`)?o[1].slice(0,-1):o[1],l=a.indexOf(`
`)===-1&&a.charCodeAt(0)>32?a:a.replace(t.leadingSpaceTabGlobal,"");return{type:"paragraph",raw:o[0],text:l,tokens:this.lexer.inline(l)}}}text(e){let{block:n,other:t}=this.rules,r=n.text.exec(e);if(r){
let s=this.lexer?.state,o=this.options.gfm&&!this.options.pedantic,a=t.textIndentedContinuation.exec(e.slice(r[0].length))?.[0]??"",l=r[0]+a;if(a&&o){let d=l.lastIndexOf(`
`),p=e.slice(d+1);st(t.tableHeader.exec(p),this.rules)&&!rt(p,s)&&(l=l.slice(0,d))}let c=l;return o&&(a||rt(e,s)||s?.lastToken?.type==="text"&&(s.inBlockquote||n.code.test(l)))?c=l.replace(t.leadingSpaceTabGlobal,
""):a&&(c=r[0]+a.replace(t.codeRemoveIndent,"")),{type:"text",raw:l,text:c,tokens:this.lexer.inline(c)}}}escape(e){if(e.charCodeAt(0)!==92)return;let n=this.rules.inline.escape.exec(e);if(n)return{type:"\
escape",raw:n[0],text:n[1]}}tag(e){if(e.charCodeAt(0)!==60)return;if(this.rules.inline.tag===at){let t=At(this,e);if(t&&!Ee(t,t.src.length-e.length))return}let n=this.rules.inline.tag.exec(e);if(n)return!this.
lexer.state.inLink&&this.rules.other.startATag.test(n[0])?this.lexer.state.inLink=!0:this.lexer.state.inLink&&this.rules.other.endATag.test(n[0])&&(this.lexer.state.inLink=!1),!this.lexer.state.inRawBlock&&
this.rules.other.startPreScriptTag.test(n[0])?this.lexer.state.inRawBlock=!0:this.lexer.state.inRawBlock&&this.rules.other.endPreScriptTag.test(n[0])&&(this.lexer.state.inRawBlock=!1),{type:"html",raw:n[0],
inLink:this.lexer.state.inLink,inRawBlock:this.lexer.state.inRawBlock,block:!1,text:n[0]}}link(e){if(this.lexer.state.linkParenPossible===!1)return;let n=e.charCodeAt(0);if(n!==91&&n!==33)return;let t=this.
rules.inline.link.exec(e);if(t){let r=t[0].charAt(0)==="!"?2:1;if(!this.options.pedantic&&$n(e,t[1],r,this.rules,this))return;let s=t[2];if(!this.options.pedantic&&this.rules.other.startAngleBracket.test(
s)){if(!this.rules.other.endAngleBracket.test(s))return;let c=Y(s.slice(0,-1),"\\");if((s.length-c.length)%2===0)return}else{let c=It(t[2],"()");if(c===-2)return;if(c>-1){let p=(t[0].charAt(0)==="!"?5:
4)+t[1].length+c;t[2]=t[2].substring(0,c),t[0]=t[0].substring(0,p).trim(),t[3]=""}}let o=Y(t[0].slice(0,-1),"\\");if((t[0].length-o.length)%2===0)return;let a=t[2],l="";if(this.options.pedantic){let c=this.
rules.other.pedanticHrefTitle.exec(a);c&&(a=c[1],l=c[3])}else l=t[3]?t[3].slice(1,-1):"";return this.options.pedantic&&(a=a.trim()),this.rules.other.startAngleBracket.test(a)&&(this.options.pedantic&&
!this.rules.other.endAngleBracket.test(s.trim())?a=a.slice(1):a=a.slice(1,-1)),Ln(t,{href:a&&a.replace(this.rules.inline.anyPunctuation,"$1"),title:l&&l.replace(this.rules.inline.anyPunctuation,"$1")},
t[0],this.lexer,this.rules)}}reflink(e,n){let t=e.charCodeAt(0);if(t!==91&&t!==33)return;let r;if((r=this.rules.inline.reflink.exec(e))||(r=this.rules.inline.nolink.exec(e))){let s=r[0].charAt(0)==="!"?
2:1;if(!this.options.pedantic&&$n(e,r[1],s,this.rules,this))return;let o=n[Ie(r[2]||r[1],this.options.pedantic)];if(!o){let a=r[0].charAt(0);return this.lexer.state.inRawBlock?{type:"text",raw:a,text:a,
escaped:!0}:{type:"text",raw:a,text:a}}return Ln(r,o,r[0],this.lexer,this.rules)}}emStrong(e,n,t=""){let r=e[0];if(r!=="*"&&r!=="_")return;let s=n.length-e.length,o=Xe(this,n,r);if(o<=s)return;let a=this.
rules.inline.emStrongLDelim.exec(e);if(!a||!a[1]&&!a[2]&&!a[3]&&!a[4])return;let l=t===r,c=s;for(;!this.options.pedantic&&c>0&&n[c-1]===r;)c--;let d=[...n.slice(Math.max(0,c-2),c)].at(-1)??"",p=d==="*"||
d==="_"||this.rules.inline.punctuation.test(d);c<s&&(t=d);let f=c<s?p:t==="*"||t==="_"||this.rules.inline.punctuation.test(t);if(a[4]&&this.rules.other.unicodeAlphaNumeric.test(t))return;let b=a[1]||a[3]||
"";if(!b||!t||f){let h=[...a[0]].length-1,P,m,u=h,k=0,S=0,y=0,L=0,O=r==="*"?"_":"*",g=s-c+h,_=!this.options.pedantic&&!!d.trim()&&(!!b||r==="*"&&!p),T=r==="*"?this.rules.inline.emStrongRDelimAst:this.
rules.inline.emStrongRDelimUnd,R=s+h;if(o<R)return;n=n.slice(-1*e.length+h);let C=o-R;for(T.lastIndex=0;(a=T.exec(n))!==null&&!(a.index>C);){if(P=a[1]||a[2]||a[3]||a[4]||a[5]||a[6],!P)continue;m=[...P].
length;let H=m>u-h,I=m<=S&&!!((y+m)%3||!(y%3||m%3));if(I){for(;L<a.index&&n[L]!==O;)L++;I=L>=a.index}if(a[3]||a[4]){u+=m;continue}else if((a[5]||a[6]||_&&H)&&g%3&&!((g+m)%3)){if(l&&(a[5]||a[6]))break;
I?(k-=m,S-=m):(k+=m,!this.options.pedantic&&(a[5]||a[6])&&(S+=m,y=m));continue}if(I&&u<=m){if(m!==S||T.lastIndex>C)break;S=0,k-=m,C=n.indexOf(r,T.lastIndex);continue}if(u-=m,H&&(S=0),u>0)continue;m=Math.
min(m,m+u+k);let E=[...a[0]][0].length,Z=e.slice(0,h+a.index+E+m);if(Math.min(h,m)%2){let A=Z.slice(1,-1);return{type:"em",raw:Z,text:A,tokens:this.lexer.inlineTokens(A)}}let ee=Z.slice(2,-2);return{type:"\
strong",raw:Z,text:ee,tokens:this.lexer.inlineTokens(ee)}}}}codespan(e){if(e.charCodeAt(0)!==96)return;let n=this.rules.inline.code===Dn?yn(this,e):void 0,t=n?Ye(e,0):0;if(n?.unclosed?.has(t))return;let r=this.
rules.inline.code.exec(e);if(!r){n&&(n.unclosed??=new Set).add(t);return}let s=r[2].replace(this.rules.other.newLineCharGlobal," "),o=this.rules.other.nonSpaceChar.test(s),a=this.rules.other.startingSpaceChar.
test(s)&&this.rules.other.endingSpaceChar.test(s);return o&&a&&(s=s.substring(1,s.length-1)),{type:"codespan",raw:r[0],text:s}}br(e){let n=e.charCodeAt(0);if(n!==32&&n!==92&&n!==10)return;let t=this.rules.
inline.br.exec(e);if(t)return{type:"br",raw:t[0]}}del(e,n,t=""){if(e.charCodeAt(0)!==126)return;let r=n.length-e.length,s=Ve(this,n);if(s<=r)return;let o=this.rules.inline.delLDelim.exec(e);if(o&&(!o[1]||
!t||t==="*"||t==="_"||r>0&&n[r-1]==="_"||this.rules.inline.punctuation.test(t))){let l=[...o[0]].length-1,c,d,p=l,f=this.rules.inline.delRDelim,b=r+l;if(s<b)return;n=n.slice(-1*e.length+l);let h=s-b;for(f.
lastIndex=0;(o=f.exec(n))!==null&&!(o.index>h);){if(c=o[1]||o[2]||o[3]||o[4]||o[5]||o[6],!c||(d=[...c].length,d!==l))continue;if(o[3]||o[4]){p+=d;continue}if(p-=d,p>0)continue;d=Math.min(d,d+p);let P=[
...o[0]][0].length,m=e.slice(0,l+o.index+P+d),u=m.slice(l,-l);return{type:"del",raw:m,text:u,tokens:this.lexer.inlineTokens(u)}}}}autolink(e){if(e.charCodeAt(0)!==60)return;let n=this.rules.inline.autolink.
exec(e);if(n){let t,r;return n[2]==="@"?(t=n[1],r="mailto:"+t):(t=n[1],r=t),{type:"link",raw:n[0],text:t,href:r,autolink:!0,tokens:[{type:"text",raw:t,text:t}]}}}url(e){let n;if(n=this.rules.inline.url.
exec(e)){let t=n[2]==="@",r=t?n[0]:n[0].slice(0,Tn(n[0])),s=!n[1]&&r.includes("\\")?r.replace(this.rules.inline.anyPunctuation,"$1"):r,o=s;return t?o="mailto:"+s:n[1]==="www."&&(o="http://"+s),{type:"\
link",raw:r,text:s,href:o,autolink:!0,tokens:[{type:"text",raw:s,text:s}]}}}inlineText(e){return Bt(e,this.rules.inline.text,this.lexer.state.inRawBlock)}},{prototype:J}=z,ot={space:J.space,code:J.code,
fences:J.fences,heading:J.heading,hr:J.hr,blockquote:J.blockquote,list:J.list,html:J.html,def:J.def,table:J.table,lheading:J.lheading,paragraph:J.paragraph,text:J.text},Me={};function fs(i2){let{lexer:e}=i2,
n=e.options?.extensions;if(e.tokenizer!==i2||n?.block?.length||n?.startBlock?.length||e.blockTokens!==Me.blockTokens||e.inline!==Me.inline)return!1;for(let t in ot){let r=t;if(i2[r]!==ot[r])return!1}return!0}
function Bt(i2,e,n){let t=e.exec(i2);if(t)return{type:"text",raw:t[0],text:n?t[0]:On(t[0]),escaped:n}}var qn=9,Fn=10,Be=32,jn=33,gs=35,He=42,ks=43,Nn=45,ms=48,xs=57,lt=60,bs=62,Rs=70,Os=72,ut=91,vn=92,
Ht=95,Wn=96,Ts=102,ws=104,Ps=109,Ss=119,ys=120,ct=126,Cs={...de.normal},Is={...de.gfm},Ls={...de.pedantic},_s={...G.normal},As={...G.gfm},Es={...G.breaks},$s={...G.pedantic},Ms=G.normal.blockSkip,M={...ot,
emStrong:z.prototype.emStrong,del:z.prototype.del,escape:z.prototype.escape,tag:z.prototype.tag,link:z.prototype.link,reflink:z.prototype.reflink,codespan:z.prototype.codespan,br:z.prototype.br,autolink:z.
prototype.autolink,url:z.prototype.url,inlineText:z.prototype.inlineText};function Bs(i2){if(!i2)return!1;for(let e in i2)if(Object.hasOwn(i2,e))return!0;return!1}function Hs(i2){let{backtickRunOrEscape:e}=w,
n=new Set,t="",r=0,s;for(e.lastIndex=0;s=e.exec(i2);){let o=s.index,a=s[0].length;if(s[1])t+=i2.slice(r,o)+"+".repeat(a),r=o+a;else if(!n.has(a)){let l=Je(i2,o+a,a);l===-1?n.add(a):(t+=i2.slice(r,o+a)+
i2.slice(o+a,l).replaceAll("`","+"),r=l,e.lastIndex=l+a)}}return t+i2.slice(r)}var Dt=new WeakSet;function Gn(i2,e,n){let t=n||W,r=t.tokenizer;if(e&&i2.includes("\r")&&(i2=i2.replace(w.carriageReturn,
`
`)),!r&&!t.extensions&&!t.hooks?.emStrongMask){let c=new q(n);return e?c.inlineTokens(i2):c.lex(i2)}let s=r?.lexer,o=r?.options,a=r?.rules,l=new q(n);Dt.add(l);try{return e?l.inlineTokens(i2):l.lex(i2)}finally{
Dt.delete(l),r&&s&&o&&a&&Dt.has(s)&&(r.lexer=s,r.options=o,r.rules=a)}}var q=class{tokens;options;state;inlineQueue;tokenizer;#e;#t=!1;constructor(e){this.tokens=[],this.tokens.links=Object.create(null),
this.options=e||W,this.options.tokenizer=this.options.tokenizer||new z,this.tokenizer=this.options.tokenizer,this.tokenizer.options=this.options,this.tokenizer.lexer=this,this.inlineQueue=[],this.state=
{inLink:!1,inRawBlock:!1,linkEmitted:!1,linkParenPossible:!0,top:!0,inBlockquote:!1};let n={other:w,block:de.normal,inline:G.normal};this.options.pedantic?(n.block=de.pedantic,n.inline=G.pedantic):this.
options.gfm&&(n.block=de.gfm,this.options.breaks?n.inline=G.breaks:n.inline=G.gfm),this.tokenizer.rules=n}#n(e,n){let t=e===this.#e?this.#t:e.raw.endsWith(`
`);e.raw+=(t?"":`
`)+n,this.#e=e,this.#t=n.length>0?n.endsWith(`
`):!0}static get rules(){return{block:de,inline:G}}static lex(e,n){return Gn(e,!1,n)}static lexInline(e,n){return Gn(e,!0,n)}lex(e){e.includes("\r")&&(e=e.replace(w.carriageReturn,`
`)),this.blockTokens(e,this.tokens);for(let n=0;n<this.inlineQueue.length;n++){let t=this.inlineQueue[n];this.state.inRawBlock=!1,this.state.inLink=!1,this.inlineTokens(t.src,t.tokens)}return this.inlineQueue=
[],this.tokens}blockTokens(e,n=[],t=!1){let r=this.tokenizer;r.lexer=this;let s=this.state.lastToken,o=this.state.top,a=this.options.pedantic;a&&(e=e.replace(w.tabCharGlobal,"    ").replace(w.spaceLine,
""));let l=!1,c=0,d=1/0,p,f=this.options.gfm&&!a,b=f&&r.paragraph===M.paragraph,h=r.rules.block,P=a?Ls:this.options.gfm?Is:Cs,m=h.newline===P.newline&&h.code===P.code&&h.fences===P.fences&&h.heading===
P.heading&&h.hr===P.hr&&h.blockquote===P.blockquote&&h.list===P.list&&h.html===P.html&&h.def===P.def&&h.table===P.table&&h.lheading===P.lheading&&h.lheadingAfterDef===P.lheadingAfterDef&&h.text===P.text&&
r.space===M.space&&r.code===M.code&&r.fences===M.fences&&r.heading===M.heading&&r.hr===M.hr&&r.blockquote===M.blockquote&&r.list===M.list&&r.html===M.html&&r.def===M.def&&r.table===M.table&&r.lheading===
M.lheading;for(;e;){if(e.length<d)d=e.length;else{this.#r(e.charCodeAt(0));break}this.state.lastToken=n.at(-1);let u;if(this.options.extensions?.block?.some(g=>(u=g.call({lexer:this},e,n))?(e=e.substring(
u.raw.length),n.push(u),l=!1,!0):!1))continue;let k=0,S=0,y=0;if(m)if(S=e.charCodeAt(0),S===Be){for(k=1;k<4&&e.charCodeAt(k)===Be;)k++;y=k<4?e.charCodeAt(k):Be}else y=S;if((!m||S===Fn||S===Be||S===qn)&&
(u=r.space(e))){e=e.substring(u.raw.length);let g=n.at(-1);u.raw.length===1&&g!==void 0?(g.raw+=u.raw,g===this.#e&&(this.#t=u.raw===`
`)):(n.push(u),l=!1);continue}if((!m||k===4||y===qn)&&(u=r.code(e))){e=e.substring(u.raw.length);let g=n.at(-1);g?.type==="paragraph"||g?.type==="text"?(this.#n(g,u.raw),g.text+=`
`+Y(u.text,`
`).replace(w.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=g.text,l&&u.raw.includes(`
`)&&w.lheadingContInterrupt.test(u.raw)&&(l=!1)):(n.push(u),l=!1);continue}if((!m||!a&&k<4&&(y===Wn||y===ct))&&(u=r.fences(e))){e=e.substring(u.raw.length),n.push(u),l=!1;continue}if((!m||k<4&&y===gs)&&
(u=r.heading(e))){e=e.substring(u.raw.length),n.push(u),l=!1;continue}if((!m||k<4&&(y===Nn||y===Ht||y===He))&&(u=r.hr(e))){e=e.substring(u.raw.length),n.push(u),l=!1;continue}if((!m||k<4&&y===bs)&&(u=
r.blockquote(e))){e=e.substring(u.raw.length),n.push(u),l=!1;continue}if((!m||k<4&&(y===He||y===ks||y===Nn||y>=ms&&y<=xs))&&(u=r.list(e))){e=e.substring(u.raw.length),n.push(u),l=!1;continue}if((!m||(a?
k===4||y===lt:k<4&&y===lt))&&(u=r.html(e))){e=e.substring(u.raw.length),n.push(u),l=!1;continue}if((!m||(a?k===4||y===ut:k<4&&y===ut))&&(u=r.def(e))){e=e.substring(u.raw.length);let g=n.at(-1);g?.type===
"paragraph"||g?.type==="text"?(this.#n(g,u.raw),g.text+=`
`+u.raw.replace(w.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=g.text,l&&u.raw.includes(`
`)&&w.lheadingContInterrupt.test(u.raw)&&(l=!1)):(this.tokens.links[u.tag]||(this.tokens.links[u.tag]={href:u.href,title:u.title}),n.push(u),l=!1);continue}let L;if((!m||f&&(L=e.indexOf(`
`)!==-1))&&(u=r.table(e))){e=e.substring(u.raw.length),n.push(u),l=!1;continue}if(l&&e.length<c&&(l=!1,c=0),!l&&(!m||(L??e.indexOf(`
`)!==-1))){if(u=r.lheading(e)){e=e.substring(u.raw.length),n.push(u),c=0;continue}this.state.lheadingTableStop?(c=this.state.lheadingTableStop,this.state.lheadingTableStop=void 0):c=0}let O=e;if(this.
options.extensions?.startBlock){let g=1/0,_=e.slice(1),T;this.options.extensions.startBlock.forEach(R=>{T=R.call({lexer:this},_),typeof T=="number"&&T>=0&&(g=Math.min(g,T))}),g<1/0&&g>=0&&(O=e.substring(
0,g+1))}if(this.state.top&&(u=r.paragraph(O))){let g=n.at(-1);(t||g===p&&b)&&g?.type==="paragraph"?(this.#n(g,u.raw),g.text+=`
`+u.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=g.text,p=g):(n.push(u),p=u),t=O.length!==e.length,e=e.substring(u.raw.length),l=!1;continue}if(u=r.text(e)){e=e.substring(u.raw.length),e.indexOf(
`
`,1)!==-1&&!a&&m&&r.text===M.text&&(l?w.lheadingLineInterrupt.test(u.raw)&&(l=!1):!w.lheadingStartBlocker.test(u.raw)&&!w.lheadingLineInterrupt.test(u.raw)&&(l=!0));let g=n.at(-1);g?.type==="text"?(this.#n(
g,u.raw),g.text+=`
`+u.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=g.text):n.push(u);continue}if(e){this.#r(e.charCodeAt(0));break}}return this.state.top=o,this.state.rejectedTable=void 0,this.state.lastToken=
s,n}inline(e,n=[]){return this.inlineQueue.push({src:e,tokens:n}),n}#i(e){if(!e.includes("["))return!1;let n=this.tokenizer.rules.inline.link;for(let t of e.matchAll(this.tokenizer.rules.inline.blockSkip))
if(n.test(t[0])&&e.charAt(t.index-1)!=="!")return!0;for(let t of e.matchAll(this.tokenizer.rules.inline.reflinkSearch)){let r=t[0],s=r.lastIndexOf("[");if(!(r.charAt(0)==="!"||!Object.hasOwn(this.tokens.
links,Ie(r.slice(s+1,-1),this.options.pedantic)))&&!(s>1&&this.#i(r.slice(1,s-1))))return!0}return!1}inlineTokens(e,n=[]){this.tokenizer.lexer=this;let t=this.state.linkParenPossible;this.state.linkParenPossible=
e.includes(")");try{return this.#a(e,n)}finally{this.state.linkParenPossible=t}}#a(e,n){let t=e.includes("*")||e.includes("_")||e.includes("~"),r=e.indexOf("<"),s=r!==-1&&e.indexOf("<",r+1)!==-1?{src:e,
currentSrc:e}:void 0,o=e.includes("\\`")?{currentSrc:e}:void 0,a=this.tokenizer,l=a.emStrong===M.emStrong&&a.del===M.del,c=l&&a.escape===M.escape&&a.tag===M.tag&&a.link===M.link&&a.reflink===M.reflink&&
a.codespan===M.codespan&&a.br===M.br&&a.autolink===M.autolink,d=a.rules.inline,p=this.options.pedantic?$s:this.options.gfm?this.options.breaks?Es:As:_s,f=c&&d.escape===p.escape&&d.tag===p.tag&&d.link===
p.link&&d.reflink===p.reflink&&d.nolink===p.nolink&&d.emStrongLDelim===p.emStrongLDelim&&d.code===p.code&&d.br===p.br&&d.delLDelim===p.delLDelim&&d.autolink===p.autolink,b=t||this.options.hooks?.emStrongMask||
!l||d.emStrongLDelim!==p.emStrongLDelim||d.delLDelim!==p.delLDelim?this.#u(e,o!==void 0,s):e;if(!t&&!s&&!o)return this.#o(e,b,n,!1,f);let h=t&&f&&!this.options.extensions?.inline?.length&&a.url===M.url&&
a.inlineText===M.inlineText;wn(a,t?b:void 0,s,o);try{return this.#o(e,b,n,h,f,s,o)}finally{Pn(a)}}#s(e,n){let t=e.at(-1);t?.type==="text"&&!!t.escaped===this.state.inRawBlock?(t.raw+=n,t.text+=n):e.push(
{type:"text",raw:n,text:n,escaped:this.state.inRawBlock})}#o(e,n,t,r,s,o,a){let l=this.tokenizer,c=l.url===M.url&&l.inlineText===M.inlineText&&mn(l.rules.inline),d=e.length,p=c&&e.includes("@")?e.matchAll(
c.bare):void 0,f=p?.next().value,b=!1,h="",P=1/0,m=-1;for(;e;){if(o&&(o.currentSrc=e),a&&(a.currentSrc=e),e.length<P)P=e.length;else{this.#r(e.charCodeAt(0));break}b||(h=""),b=!1;let u;if(this.options.
extensions?.inline?.some(O=>(u=O.call({lexer:this},e,t))?(e=e.substring(u.raw.length),t.push(u),!0):!1))continue;let k=e.charCodeAt(0);if((!s||k===vn)&&(u=l.escape(e))){e=e.substring(u.raw.length),t.push(
u);continue}if((!s||k===lt)&&(u=l.tag(e))){e=e.substring(u.raw.length),t.push(u);continue}if((!s||k===ut||k===jn)&&(u=l.link(e))){e=e.substring(u.raw.length),t.push(u);continue}if((!s||k===ut||k===jn)&&
(u=l.reflink(e,this.tokens.links))){e=e.substring(u.raw.length);let O=t.at(-1);u.type==="text"&&O?.type==="text"&&!!O.escaped==!!u.escaped?(O.raw+=u.raw,O.text+=u.text):t.push(u);continue}if(r&&(k===He||
k===Ht)){let O=k===He?"*":"_",g=n.length-e.length,_=Xe(l,n,O);if(_<=g||g>=m){let T=!1;if(O==="_"&&p&&!this.state.inLink){for(;f&&f.index+f[0].length<=g;)f=p.next().value;T=!!f&&f.index+f[1].length<=g}
if(!T){let R=1;for(;R<e.length&&e.charCodeAt(R)===k;)R++;if(_<=g){this.#s(t,e.substring(0,R)),e=e.substring(R),h=O,b=!0;continue}if(m=g+R,R>2){let C=Sn(l,n,O,g+R),H=R-C;if(H>0){this.#s(t,e.slice(0,H)),
e=e.slice(H),O!=="_"&&(h=O),b=!0;continue}}}}}else if(r&&k===ct){let O=n.length-e.length;if(Ve(l,n)<=O){let _=1;for(;_<e.length&&e.charCodeAt(_)===ct;)_++;this.#s(t,e.substring(0,_)),e=e.substring(_),
h="~",b=!0;continue}}if((!s||k===He||k===Ht)&&(u=l.emStrong(e,n,h))){e=e.substring(u.raw.length),t.push(u);continue}if((!s||k===Wn)&&(u=l.codespan(e))){e=e.substring(u.raw.length),t.push(u);continue}if((!s||
k===Be||k===vn||k===Fn)&&(u=l.br(e))){e=e.substring(u.raw.length),t.push(u);continue}if((!s||k===ct)&&(u=l.del(e,n,h))){e=e.substring(u.raw.length),t.push(u);continue}if((!s||k===lt)&&(u=l.autolink(e))){
e=e.substring(u.raw.length),t.push(u);continue}let S=1/0,y=1/0;if(p&&!this.state.inLink){let O=d-e.length;for(;f&&f.index+f[0].length<=O;)f=p.next().value;f&&(S=f.index+f[1].length-O,y=f.index+f[0].length-
O)}if(!this.state.inLink&&(!c||S<=0||(k===ws||k===Os||k===Ts||k===Rs||k===Ss||k===Ps||k===ys)&&c.urlStart.test(e))&&(u=l.url(e))){e=e.substring(u.raw.length),t.push(u);continue}let L=e;if(this.options.
extensions?.startInline){let O=1/0,g=e.slice(1),_;this.options.extensions.startInline.forEach(T=>{_=T.call({lexer:this},g),typeof _=="number"&&_>=0&&(O=Math.min(O,_))}),O<1/0&&O>=0&&(L=e.substring(0,O+
1))}if(S>0&&y<L.length&&(L=L.slice(0,S)),u=c?Bt(L,c.text,this.state.inRawBlock):l.inlineText(L),u){if(e=e.substring(u.raw.length),u.raw.slice(-1)!=="_"){let g=u.raw,_=g.charCodeAt(g.length-1);h=_>=56320&&
_<=57343&&g.length>=2&&g.charCodeAt(g.length-2)>=55296&&g.charCodeAt(g.length-2)<=56319?g.slice(-2):g.slice(-1)}b=!0;let O=t.at(-1);O?.type==="text"&&!!O.escaped==!!u.escaped?(O.raw+=u.raw,O.text+=u.text):
t.push(u);continue}if(e){this.#r(e.charCodeAt(0));break}}return t}#l(e,n,t){let{blockSkip:r,tag:s,autolink:o}=this.tokenizer.rules.inline,a=s===at,l=o===$t,c=t&&e!==n,d="",p=0,f;for(r.lastIndex=0;f=r.
exec(e);){let b=f.index+(f[2]?f[2].length:0),h=f.index+f[0].length,P=f.groups?.b;if(P&&n[h-P.length-1]==="`"){r.lastIndex=b+P.length;continue}if(e.charAt(b)==="<"){let m=!a||!t||Ee(t,b),u=!l||!t||f[0]!==
"<"||c&&(t.lastGt??=n.lastIndexOf(">"))>b;if(!m&&!u){r.lastIndex=b+1;continue}let k=n.slice(b),S=m&&s.exec(k)||u&&o.exec(k);if(!S){r.lastIndex=b+1;continue}h=b+S[0].length,r.lastIndex=h}d+=e.slice(p,b)+
"["+"a".repeat(h-b-2)+"]",p=h}return d+e.slice(p)}#u(e,n,t){let r=e;if(Bs(this.tokens.links)&&e.includes("[")){let a=this.tokenizer.rules.inline.reflinkSearch,l=c=>{let d="",p=0,f,b=a.lastIndex;for(a.
lastIndex=0;f=a.exec(c);){let h=f[0],P=f.index+(h.charAt(0)==="!"?1:0),m=0;for(;c[P-m-1]==="\\";)m++;if(m%2===1){a.lastIndex=P+1;continue}let u=h.lastIndexOf("[");if(!Object.hasOwn(this.tokens.links,Ie(
h.slice(u+1,-1),this.options.pedantic)))continue;let k="["+"a".repeat(h.length-2)+"]";if(u>1&&h.charAt(0)!=="!"){let S=h.slice(1,u-1),y=a.lastIndex;a.lastIndex=0;let L=this.#i(S);a.lastIndex=y,L&&(k="\
["+l(S)+"]["+"a".repeat(h.length-u-2)+"]",a.lastIndex=y)}d+=c.slice(p,f.index)+k,p=f.index+h.length}return a.lastIndex=b,d+c.slice(p)};r=l(r)}let s=this.tokenizer.rules.inline,{anyPunctuationOutsideCode:o}=s;
return n&&o===Mt?r=Hs(r):(o!==Mt||r.includes("\\")||r.includes("`"))&&(r=r.replace(o,(a,l,c)=>c?"+".repeat(a.length):l?l+a.slice(l.length,-l.length).replaceAll("`","+")+l:a)),(s.blockSkip!==Ms||r.includes(
"[")||r.includes("`")||r.includes("<"))&&(r=this.#l(r,e,t)),r=this.options.hooks?.emStrongMask?.call({lexer:this},r)??r,r}#r(e){let n="Infinite loop on byte: "+e;if(this.options.silent)console.error(n);else
throw new Error(n)}};Me.blockTokens=q.prototype.blockTokens;Me.inline=q.prototype.inline;function zt(i2,e=!1){let n;for(let t=0;t<i2.length;t++){let r=i2[t],s=r;if(r.type==="codespan"||r.type==="escap\
e"||e&&r.type==="text"){let o=N(r.text,!0);o!==r.text&&(s={...r,text:o})}else if(r.type==="link"&&r.autolink){let o=N(r.text,!0),a=r.tokens,l=a&&(a.length===1&&a[0].type==="text"&&a[0].text===r.text?o!==
r.text?[{...a[0],text:o}]:a:zt(a,!0));(o!==r.text||l!==a)&&(s=l!==a?{...r,text:o,tokens:l}:{...r,text:o})}else if("tokens"in r&&r.tokens){let o=zt(r.tokens,e);o!==r.tokens&&(s={...r,tokens:o})}s!==r?(n||
(n=i2.slice(0,t)),n.push(s)):n&&n.push(r)}return n||i2}var oe=class{options;parser;constructor(e){this.options=e||W}space(e){return""}code({text:e,lang:n,escaped:t}){let r=(n||"").trim().match(w.notSpaceStart)?.[0],
s=e?e.replace(w.endingNewline,"")+`
`:"";return r?'<pre><code class="language-'+N(r)+'">'+(t?s:N(s,!0))+`</code></pre>
`:"<pre><code>"+(t?s:N(s,!0))+`</code></pre>
`}blockquote({tokens:e}){return`<blockquote>
${this.parser.parse(e)}</blockquote>
`}html({text:e}){return e}def(e){return""}heading({tokens:e,depth:n}){return`<h${n}>${this.parser.parseInline(e)}</h${n}>
`}hr(e){return`<hr>
`}list(e){let n=e.ordered,t=e.start,r="";for(let a=0;a<e.items.length;a++){let l=e.items[a];r+=this.listitem(l)}let s=n?"ol":"ul",o=n&&t!==1?' start="'+t+'"':"";return"<"+s+o+`>
`+r+"</"+s+`>
`}listitem(e){return`<li>${this.parser.parse(e.tokens)}</li>
`}checkbox({checked:e}){return"<input "+(e?'checked="" ':"")+'disabled="" type="checkbox"> '}paragraph({tokens:e}){return`<p>${this.parser.parseInline(e)}</p>
`}table(e){let n="",t="";for(let s=0;s<e.header.length;s++)t+=this.tablecell(e.header[s]);n+=this.tablerow({text:t});let r="";for(let s=0;s<e.rows.length;s++){let o=e.rows[s];t="";for(let a=0;a<o.length;a++)
t+=this.tablecell(o[a]);r+=this.tablerow({text:t})}return r&&(r=`<tbody>${r}</tbody>`),`<table>
<thead>
`+n+`</thead>
`+r+`</table>
`}tablerow({text:e}){return`<tr>
${e}</tr>
`}tablecell(e){let n=this.parser.parseInline(e.tokens),t=e.header?"th":"td";return(e.align?`<${t} align="${e.align}">`:`<${t}>`)+n+`</${t}>
`}strong({tokens:e}){return`<strong>${this.parser.parseInline(e)}</strong>`}em({tokens:e}){return`<em>${this.parser.parseInline(e)}</em>`}codespan({text:e}){return`<code>${N(e,!0)}</code>`}br(e){return"\
<br>"}del({tokens:e}){return`<del>${this.parser.parseInline(e)}</del>`}link({href:e,title:n,text:t,tokens:r,autolink:s}){let o=s?N(t,!0):this.parser.parseInline(r),a=yt(e);if(a===null)return o;e=N(a,s);
let l='<a href="'+e+'"';return n&&(l+=' title="'+N(n)+'"'),l+=">"+o+"</a>",l}image({href:e,title:n,text:t,tokens:r}){r&&(t=this.parser.parseInline(zt(r),this.parser.textRenderer));let s=yt(e);if(s===null)
return N(t);e=s;let o=`<img src="${N(e)}" alt="${N(t)}"`;return n&&(o+=` title="${N(n)}"`),o+=">",o}text(e){return"tokens"in e&&e.tokens?this.parser.parseInline(e.tokens):"escaped"in e&&e.escaped?e.text:
N(e.text)}},ce=class{parser;strong({text:e,tokens:n}){return n?this.parser.parseInline(n,this):e}em({text:e,tokens:n}){return n?this.parser.parseInline(n,this):e}codespan({text:e}){return e}del({text:e,
tokens:n}){return n?this.parser.parseInline(n,this):e}html({text:e}){return e}text({text:e}){return e}link({text:e,tokens:n}){return n?this.parser.parseInline(n,this):e}image({text:e,tokens:n}){return n?
this.parser.parseInline(n,this):e}br(){return`
`}checkbox({raw:e}){return e}},qt=new WeakSet;function Zn(i2,e,n){let t=(n||W).renderer,r=t?.parser,s=t?.options,o=new j(n);if(!t)return e?o.parseInline(i2):o.parse(i2);qt.add(o);try{return e?o.parseInline(
i2):o.parse(i2)}finally{qt.delete(o),r&&s&&qt.has(r)&&(t.parser=r,t.options=s)}}var j=class{options;renderer;textRenderer;constructor(e){this.options=e||W,this.options.renderer=this.options.renderer||
new oe,this.renderer=this.options.renderer,this.renderer.options=this.options,this.renderer.parser=this,this.textRenderer=new ce,this.textRenderer.parser=this}static parse(e,n){return Zn(e,!1,n)}static parseInline(e,n){
return Zn(e,!0,n)}parse(e){this.renderer.parser=this;let n=this.options.extensions?.renderers,t="";for(let r=0;r<e.length;r++){let s=e[r];if(n&&Object.hasOwn(n,s.type)&&n[s.type]){let a=s,l=n[a.type].
call({parser:this},a);if(l!==!1||!["space","hr","heading","code","table","blockquote","list","checkbox","html","def","paragraph","text"].includes(a.type)){t+=l===!1?"":l??"";continue}}let o=s;switch(o.
type){case"space":{t+=this.renderer.space(o);break}case"hr":{t+=this.renderer.hr(o);break}case"heading":{t+=this.renderer.heading(o);break}case"code":{t+=this.renderer.code(o);break}case"table":{t+=this.
renderer.table(o);break}case"blockquote":{t+=this.renderer.blockquote(o);break}case"list":{t+=this.renderer.list(o);break}case"checkbox":{t+=this.renderer.checkbox(o);break}case"html":{t+=this.renderer.
html(o);break}case"def":{t+=this.renderer.def(o);break}case"paragraph":{t+=this.renderer.paragraph(o);break}case"text":{t+=this.renderer.text(o);break}default:{let a='Token with "'+o.type+'" type was \
not found.';if(this.options.silent)return console.error(a),"";throw new Error(a)}}}return t}parseInline(e,n=this.renderer){n.parser=this;let t=this.options.extensions?.renderers,r="";for(let s=0;s<e.length;s++){
let o=e[s];if(t&&Object.hasOwn(t,o.type)&&t[o.type]){let l=t[o.type].call({parser:this},o);if(l!==!1||!["escape","html","link","image","checkbox","strong","em","codespan","br","del","text"].includes(o.
type)){r+=l===!1?"":l??"";continue}}let a=o;switch(a.type){case"escape":{r+=n.text(a);break}case"html":{r+=n.html(a);break}case"link":{r+=n.link(a);break}case"image":{r+=n.image(a);break}case"checkbox":{
r+=n.checkbox(a);break}case"strong":{r+=n.strong(a);break}case"em":{r+=n.em(a);break}case"codespan":{r+=n.codespan(a);break}case"br":{r+=n.br(a);break}case"del":{r+=n.del(a);break}case"text":{r+=n.text(
a);break}default:{let l='Token with "'+a.type+'" type was not found.';if(this.options.silent)return console.error(l),"";throw new Error(l)}}}return r}},ne=class{options;block;constructor(e){this.options=
e||W}static passThroughHooks=new Set(["preprocess","postprocess","processAllTokens","emStrongMask"]);static passThroughHooksRespectAsync=new Set(["preprocess","postprocess","processAllTokens"]);preprocess(e){
return e}postprocess(e){return e}processAllTokens(e){return e}emStrongMask(e){return e}provideLexer(e=this.block){return e?q.lex:q.lexInline}provideParser(e=this.block){return e?j.parse:j.parseInline}},
Ds=new Set(["options","parser"]),zs=new Set(["options","rules","lexer"]),qs=new Set(["options","block"]);function he(i2,e){if(Array.isArray(e))for(let n=0;n<e.length;n++)i2.push(e[n]);else i2.push(e)}
var De=class{#e=0;defaults=we();options=this.setOptions;parse=this.#t(!0);parseInline=this.#t(!1);Parser=j;Renderer=oe;TextRenderer=ce;Lexer=q;Tokenizer=z;Hooks=ne;constructor(...e){this.use(...e)}walkTokens(e,n){
return this.walkTokensWithExtensions(e,n,this.defaults.extensions)}walkTokensWithExtensions(e,n,t){let r=[];for(let s of e)switch(he(r,n.call(this,s)),s.type){case"table":{let o=s;for(let a of o.header)
he(r,this.walkTokensWithExtensions(a.tokens,n,t));for(let a of o.rows)for(let l of a)he(r,this.walkTokensWithExtensions(l.tokens,n,t));break}case"list":{let o=s;he(r,this.walkTokensWithExtensions(o.items,
n,t));break}default:{let o=s,a=t?.childTokens&&Object.hasOwn(t.childTokens,o.type)?t.childTokens[o.type]:void 0;a?a.forEach(l=>{if(o[l]){let c=o[l].flat(1/0);he(r,this.walkTokensWithExtensions(c,n,t))}}):
o.tokens&&he(r,this.walkTokensWithExtensions(o.tokens,n,t))}}return r}use(...e){return e.forEach(n=>{let t={...n};if(t.async=this.defaults.async||t.async||!1,n.extensions){let r=this.defaults.extensions||
{renderers:Object.create(null),childTokens:Object.create(null)};n.extensions.forEach(s=>{if(!s.name)throw new Error("extension name required");if("renderer"in s&&s.renderer){let o=s.renderer,a=r.renderers[s.
name];a?r.renderers[s.name]=function(...l){let c=o.apply(this,l);return c===!1&&(c=a.apply(this,l)),c}:r.renderers[s.name]=o}if("tokenizer"in s&&s.tokenizer){if(!s.level||s.level!=="block"&&s.level!==
"inline")throw new Error("extension level must be 'block' or 'inline'");let o=r[s.level];o?o.unshift(s.tokenizer):r[s.level]=[s.tokenizer],s.start&&(s.level==="block"?r.startBlock?r.startBlock.push(s.
start):r.startBlock=[s.start]:s.level==="inline"&&(r.startInline?r.startInline.push(s.start):r.startInline=[s.start]))}"childTokens"in s&&s.childTokens&&(r.childTokens[s.name]=s.childTokens)}),t.extensions=
r}else"extensions"in t&&delete t.extensions;if(n.renderer){let r=this.defaults.renderer||new oe(this.defaults);for(let s in n.renderer){if(!(s in r)||s in Object.prototype)throw new Error(`renderer '${s}\
' does not exist`);if(Ds.has(s))continue;let o=s,a=n.renderer[o];if(a===void 0)continue;let l=r[o];r[o]=(...c)=>{let d=a.apply(r,c);return d===!1&&(d=l.apply(r,c)),d===!1?"":d??""}}t.renderer=r}else"r\
enderer"in t&&delete t.renderer;if(n.tokenizer){let r=this.defaults.tokenizer||new z(this.defaults);for(let s in n.tokenizer){if(!(s in r)||s in Object.prototype)throw new Error(`tokenizer '${s}' does\
 not exist`);if(zs.has(s))continue;let o=s,a=n.tokenizer[o];if(a===void 0)continue;let l=r[o];r[o]=(...c)=>{let d=a.apply(r,c);return d===!1&&(d=l.apply(r,c)),d}}t.tokenizer=r}else"tokenizer"in t&&delete t.
tokenizer;if(n.hooks){let r=this.defaults.hooks||new ne;for(let s in n.hooks){if(!(s in r)||s in Object.prototype)throw new Error(`hook '${s}' does not exist`);if(qs.has(s))continue;let o=s,a=n.hooks[o];
if(a===void 0)continue;let l=r[o];if(ne.passThroughHooks.has(s)){let c=ne.passThroughHooksRespectAsync.has(s);r[o]=function(d){let p=(this&&typeof this=="object"?"options"in this&&this.options?this:"l\
exer"in this?this.lexer?.options?.hooks:void 0:void 0)??r;if(c&&p.options.async)return(async()=>{let b=await a.call(p,d);return l.call(p,b)})();let f=a.call(p,d);return l.call(p,f)}}else r[o]=function(...c){
let d=this&&typeof this=="object"&&this.options?this:r;if(d.options.async)return(async()=>{let f=await a.apply(d,c);return f===!1&&(f=await l.apply(d,c)),f})();let p=a.apply(d,c);return p===!1&&(p=l.apply(
d,c)),p}}t.hooks=r}else"hooks"in t&&delete t.hooks;if(n.walkTokens){let r=this.defaults.walkTokens,s=n.walkTokens;t.walkTokens=function(o){let a=[];return he(a,s.call(this,o)),r&&he(a,r.call(this,o)),
a}}else"walkTokens"in t&&delete t.walkTokens;this.defaults={...this.defaults,...t}}),this}setOptions(e){return this.defaults={...this.defaults,...e},this}lexer(e,n){return q.lex(e,n??this.defaults)}parser(e,n){
return j.parse(e,n??this.defaults)}#t(e){return(t,r)=>{let s={...r},o={...this.defaults,...s},a=this.#n(!!o.silent,!!o.async);if(this.defaults.async===!0&&s.async===!1)return a(new Error("marked(): Th\
e async option was set to true by an extension. Remove async: false from the parse options object to return a Promise."));if(typeof t>"u"||t===null)return a(new Error("marked(): input parameter is und\
efined or null"));if(typeof t!="string")return a(new Error("marked(): input parameter is of type "+Object.prototype.toString.call(t)+", string expected"));if(o.hooks&&((o.async||this.#e||o.hooks!==this.
defaults.hooks)&&Object.getPrototypeOf(o.hooks)===ne.prototype&&(o.hooks=Object.assign(Object.create(ne.prototype),o.hooks)),o.hooks.options=o,o.hooks.block=e),o.async)return(async()=>{let c=o.hooks?await o.
hooks.preprocess(t):t,p=await(o.hooks?await o.hooks.provideLexer(e):e?q.lex:q.lexInline)(c,o),f=o.hooks?await o.hooks.processAllTokens(p):p;o.walkTokens&&await Promise.all(this.walkTokensWithExtensions(
f,o.walkTokens,o.extensions));let h=await(o.hooks?await o.hooks.provideParser(e):e?j.parse:j.parseInline)(f,o);return o.hooks?await o.hooks.postprocess(h):h})().catch(a);let l=o.hooks;try{l&&(this.#e++,
t=l.preprocess(t));let d=(o.hooks?o.hooks.provideLexer(e):e?q.lex:q.lexInline)(t,o);o.hooks&&(d=o.hooks.processAllTokens(d)),o.walkTokens&&this.walkTokensWithExtensions(d,o.walkTokens,o.extensions);let f=(o.
hooks?o.hooks.provideParser(e):e?j.parse:j.parseInline)(d,o);return o.hooks&&(f=o.hooks.postprocess(f)),f}catch(c){return a(c)}finally{l&&this.#e--}}}#n(e,n){return t=>{let r=t instanceof Error?t:new Error(
String(t)),s=r.message+`
Please report this to https://github.com/markedjs/marked.`;if(e){let o="<p>An error occurred:</p><pre>"+N(s,!0)+"</pre>";return n?Promise.resolve(o):o}try{r.message=s}catch{}if(n)return Promise.reject(
r);throw r}}},be=new De;function $(i2,e){return be.parse(i2,e)}function Fs(i2,e){return be.parseInline(i2,e)}$.options=$.setOptions=function(i2){return be.setOptions(i2),$.defaults=be.defaults,ht($.defaults),
$};$.getDefaults=we;$.defaults=W;function js(...i2){return be.use(...i2),$.defaults=be.defaults,ht($.defaults),$}$.use=js;$.walkTokens=function(i2,e){return be.walkTokens(i2,e)};$.parseInline=Fs;$.Parser=
j;$.parser=j.parse;$.Renderer=oe;$.TextRenderer=ce;$.Lexer=q;$.lexer=q.lex;$.Tokenizer=z;$.Hooks=ne;$.parse=$;var Ai=$.options,Ei=$.setOptions,$i=$.walkTokens,Mi=$.parseInline;var Hi=j.parse,Di=q.lex;export{z,q,$i};
