import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function hasLarkApp(env){return!!(env.LARK_APP_ID?.trim()||env.LARK_APP_SECRET?.trim())}export{hasLarkApp};
