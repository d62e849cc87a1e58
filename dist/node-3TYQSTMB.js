import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{OwnedRoot,Root,SecureFSError,SubprocessPath,TrustedPath,insideAny,nameProblem,openUploadFile,readConfigFile,readSecretFile,readUncheckedFile,resolveTrusted,setAnchoringForTests,writeDownloadFile,
writeSecretFile}from"./chunk-CSIEEKPT.js";import"./chunk-JZGLIXJ3.js";import"./chunk-R5TUWTDK.js";import"./chunk-KNROQNPS.js";export{OwnedRoot,Root,SecureFSError,SubprocessPath,TrustedPath,insideAny,nameProblem,openUploadFile,readConfigFile,readSecretFile,readUncheckedFile,resolveTrusted,setAnchoringForTests,writeDownloadFile,
writeSecretFile};
