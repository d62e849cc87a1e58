import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{InputError,SetupError,getErrorMessage}from"./chunk-Z4KAU2BA.js";function createPassedCheck(name,detail){return{name,status:"ok",detail,fix:null}}function createWarningCheck(name,detail,fix){return{name,status:"warning",detail,fix}}function createFailedCheck(name,detail,fix){
return{name,status:"failed",detail,fix}}function toFailedCheck(name,error,fix="If the error is transient, try again."){return error instanceof SetupError?createFailedCheck(name,error.message,error.fix):
createFailedCheck(name,getErrorMessage(error),error instanceof InputError?"Correct that, then check again.":fix)}function runSetupCheck(name,check){return check().then(results=>[results].flat(),error=>[
toFailedCheck(name,error)])}export{createPassedCheck,createWarningCheck,createFailedCheck,toFailedCheck,runSetupCheck};
