import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function memoizeAsync(load){let cache=new Map;return key=>{let promise=cache.get(key)??load(key).catch(error=>{throw cache.delete(key),error});return cache.set(key,promise),promise}}function memoizeOnce(load){
let loaded;return()=>(loaded??={value:load()},loaded.value)}function memoizeText(compute){let cache=new Map;return text=>{if(text.length>2e3)return compute(text);let cachedValue=cache.get(text);if(cachedValue!==
void 0)return cachedValue;cache.size>=2e3&&cache.clear();let value=compute(text);return cache.set(text,value),value}}export{memoizeAsync,memoizeOnce,memoizeText};
