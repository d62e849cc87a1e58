import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{SetupError}from"./chunk-Z4KAU2BA.js";var ClientError=class extends Error{constructor(message,code){super(message);this.code=code}code};function isClientError(error,...codes){return error instanceof ClientError&&(codes.length===0||codes.includes(
error.code))}function ignoreClientErrors(...codes){return error=>{if(isClientError(error,...codes))return null;throw error}}function ignoreAccessError(error){if(error instanceof SetupError||isClientError(
error,404))return null;throw error}export{ClientError,isClientError,ignoreClientErrors,ignoreAccessError};
