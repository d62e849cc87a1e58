import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var PROPOSALS_FILE="gate-proposals.json";export{PROPOSALS_FILE};
