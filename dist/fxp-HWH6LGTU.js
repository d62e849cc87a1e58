import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{XMLParser,XMLValidator,json2xml_default}from"./chunk-OUSHLGT2.js";import"./chunk-KNROQNPS.js";export{json2xml_default as XMLBuilder,XMLParser,XMLValidator};
