import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{getLanguage}from"./chunk-LJABZTET.js";var OTHER_SOURCE_EXTENSION=/\.(?:astro|pyx|rb|kts|scala|groovy|clj[sc]?|cs|fs|vb|swift|mm?|dart|php|[ch](?:c|h|pp|xx)?|cu|zig|nim|exs?|erl|hs|mli?|lua|p[lm]|r|jl|(?:ba)?sh|ps1|sol)$/i;function isSourceFile(path){
return getLanguage(path)!==void 0||OTHER_SOURCE_EXTENSION.test(path)}export{isSourceFile};
