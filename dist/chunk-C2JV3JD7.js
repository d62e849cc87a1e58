import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{formatCodeBlock,joinParagraphs,tr}from"./chunk-3QCE66KA.js";import{takeFirstChars}from"./chunk-DRGK5ECG.js";var MAX_DIFF_CHARS=2e4,MIN_SECTION_CHARS=400,ELLIPSIS=`
[\u2026]
`,FILE_HEADER=/(?<=\n)(?=diff --git )/,BINARY_CONTENT=/(?<=\nGIT binary patch\n)[\s\S]*/,INDEX_LINE=/\nindex \w+\.\.\w+.*/,INVISIBLE_CHARACTER=/\r(?!\n)|[^\P{Cc}\t\r\n]|[\p{Cf}\u2028\u2029]/gu;function excerptPatch(patch,violationPaths,maxChars=MAX_DIFF_CHARS){
let isViolation=section=>violationPaths.some(path=>section.split(`
`,1)[0]?.endsWith(` b/${path}`)),sections=patch.split(FILE_HEADER).filter(section=>section.startsWith("diff --git ")).map(section=>section.replace(BINARY_CONTENT,"").replace(INDEX_LINE,"")).map(section=>section.
replace(INVISIBLE_CHARACTER,formatCodePoint)),violationText=fitSections(sections.filter(isViolation),maxChars),otherSections=sections.filter(section=>!isViolation(section));return{text:violationText+fitSections(
otherSections,maxChars-violationText.length),isTruncated:sections.join("").length>maxChars}}function formatCodePoint(character){return`<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(
4,"0")}>`}function fitSections(sections,maxChars){let remainingChars=maxChars,maxSectionChars=maxChars;for(let[index,{length}]of sections.toSorted((left,right)=>left.length-right.length).entries()){if(maxSectionChars=
Math.floor(remainingChars/(sections.length-index)),length>maxSectionChars)break;remainingChars-=length}let limit=Math.max(maxSectionChars,MIN_SECTION_CHARS),shortenSection=section=>section.length>limit?
takeFirstChars(section,limit-ELLIPSIS.length)+ELLIPSIS:section;return takeFirstChars(sections.map(shortenSection).join(""),maxChars)}function renderCollapsedPatch({text,isTruncated}){return joinParagraphs(
isTruncated&&tr`**The diff below is incomplete.** An approval covers the whole linked patch.`,`<details><summary>${tr`The diff`}</summary>`,formatCodeBlock(text,"diff"),"</details>")}export{excerptPatch,renderCollapsedPatch};
