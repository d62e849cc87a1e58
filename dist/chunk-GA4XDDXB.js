import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{parseJson}from"./chunk-WPOVRQMS.js";var IDENTIFIER_FIELDS=new Set(["baseBranch","branch","key","lastReminder","thread","workflow","writeId"]),OBJECT_ID=/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/,OBJECT_ID_FIELDS=new Set(["base","head","commit","\
parent","hash","handoffHead","mergeRequestedHead"]);function redactFile(redactor,path,content){return path.endsWith(".patch")?content:path.endsWith(".json")?redactJson(redactor,content):path.endsWith(
".jsonl")?content.replace(/[^\n]+/g,line=>redactJson(redactor,line)):redactor.redactAll(content)}function redactJson(redactor,text){let data=parseJson(text);if(!data)return redactor.redactAll(text);let redacted=JSON.
stringify(data,(field,value)=>typeof value=="string"&&!isIdentifier(field,value)?redactor.redactAll(value):value);return redacted===JSON.stringify(data)?text:redacted+text.slice(text.trimEnd().length)}
function isIdentifier(field,value){return IDENTIFIER_FIELDS.has(field)||OBJECT_ID_FIELDS.has(field)&&OBJECT_ID.test(value)}export{redactFile};
