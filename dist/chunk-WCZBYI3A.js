import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{toJSONSchema}from"./chunk-VT6XUJKN.js";var QUOTE_TAG=/<(?=[\s/\p{Cf}]*quoted\b)/giu,TAG_CHARACTERS=/[\u{e0000}-\u{e007f}]/gu,UNSAFE_IN_LABEL=/[<>"\p{Cc}\u2028\u2029]/gu;function quoteData(source,text){return`<quoted from="${source.replace(
TAG_CHARACTERS,"").replace(UNSAFE_IN_LABEL," ")}">
${text.replace(TAG_CHARACTERS,"").trim().replace(QUOTE_TAG,"[")}
</quoted>`}var ToolError=class extends Error{};function simplifySchema(schema){if(typeof schema=="boolean")return{};let{type,description,required,properties,items,additionalProperties}=schema,fields=Object.entries(properties??{}).map(([name,field])=>[
name,simplifySchema(field)]);return{type,description,enum:schema.const===void 0?schema.enum:[schema.const],anyOf:(schema.anyOf??schema.oneOf)?.map(simplifySchema),properties:properties&&Object.fromEntries(
fields),required,items:items&&!Array.isArray(items)?simplifySchema(items):void 0,additionalProperties:!properties&&additionalProperties?simplifySchema(additionalProperties):void 0,minimum:schema.minimum===
Number.MIN_SAFE_INTEGER?void 0:schema.minimum,maximum:schema.maximum===Number.MAX_SAFE_INTEGER?void 0:schema.maximum}}function toJsonSchema(input){return{...simplifySchema(toJSONSchema(input,{io:"inpu\
t",unrepresentable:"any"})),type:"object"}}function toToolSpec({name,description,input,schema=toJsonSchema(input)}){return{name,description,schema}}export{quoteData,ToolError,toJsonSchema,toToolSpec};
