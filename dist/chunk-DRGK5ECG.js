import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{collapseWhitespace}from"./chunk-2CETZWFS.js";var MAX_CODE_UNITS_PER_CHAR=2;function takeFirstChars(text,maxChars){if(text.length<=maxChars)return text;let charCount=toCount(maxChars);return[...text.slice(0,MAX_CODE_UNITS_PER_CHAR*charCount)].slice(
0,charCount).join("")}function takeLastChars(text,maxChars){if(text.length<=maxChars)return text;let charCount=toCount(maxChars);return charCount===0?"":[...text.slice(-MAX_CODE_UNITS_PER_CHAR*charCount)].
slice(-charCount).join("")}function truncateChars(text,maxChars){let prefix=takeFirstChars(text,maxChars);return prefix.length===text.length?text:prefix&&`${takeFirstChars(prefix,maxChars-1)}\u2026`}function truncateLine(text,maxChars){
return truncateChars(collapseWhitespace(text),maxChars)}function takeFirstBytes(text,maxBytes){return Buffer.byteLength(text)<=maxBytes?text:text.slice(0,new TextEncoder().encodeInto(text,new Uint8Array(
toCount(maxBytes))).read)}function takeLastBytes(text,maxBytes){let bytes=Buffer.from(text);if(bytes.length<=maxBytes)return text;let offset=bytes.length-toCount(maxBytes);for(;isContinuationByte(bytes[offset]);)
offset++;return bytes.toString("utf8",offset)}function truncateBytes(text,maxBytes,fullTextLocation){let prefix=takeFirstBytes(text,maxBytes),omittedBytes=Buffer.byteLength(text)-Buffer.byteLength(prefix);
return omittedBytes===0?text:`${prefix}
[${omittedBytes} more bytes in ${fullTextLocation}]`}function truncateMiddle(text,maxBytes,marker){if(Buffer.byteLength(text)<=maxBytes)return text;let edgeBytes=toCount((maxBytes-Buffer.byteLength(marker))/
2);return edgeBytes===0?"":takeFirstBytes(text,edgeBytes)+marker+takeLastBytes(text,edgeBytes)}function takeLastLines(text,maxBytes){if(Buffer.byteLength(text)<=maxBytes)return text;let bytes=Buffer.from(
text),newlineOffset=bytes.indexOf(`
`,bytes.length-toCount(maxBytes)-1);return newlineOffset<0?"":bytes.toString("utf8",newlineOffset+1)}function toCount(limit){return Math.max(0,Math.floor(limit))}function isContinuationByte(byte=0){return(byte&
192)===128}export{takeFirstChars,takeLastChars,truncateChars,truncateLine,takeFirstBytes,takeLastBytes,truncateBytes,truncateMiddle,takeLastLines};
