import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function matchesWildcard(pattern,text){let source=pattern.replace(/[^\w*?]/g,"\\$&").replace(/\*+/g,".*").replaceAll("?",".").replace(/\\\{(.*?)\\\}/g,(_,choices)=>`(?:${choices.replaceAll("\\,","|")}\
)`);return new RegExp(`^${source}$`).test(text)}export{matchesWildcard};
