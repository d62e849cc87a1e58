import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{unescape as decode}from"node:querystring";var LEADING_MARKER=/^<!-- agent-action:([^\s>]+) -->(?:\r?\n|$)/;function formatMarker(key){return`<!-- agent-action:${encodeURI(key)} -->`}function parseMarkerKey(body){
let key=LEADING_MARKER.exec(body)?.[1];return key?.includes("%")?decode(key):key??null}export{formatMarker,parseMarkerKey};
