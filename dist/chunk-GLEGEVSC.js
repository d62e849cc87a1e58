import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{hasLarkApp}from"./chunk-ETH4T6QU.js";import{getErrorMessage}from"./chunk-Z4KAU2BA.js";function createLarkRecorder(settings){let queue=Promise.resolve(),documents=null;async function appendIteration(requestText,iteration,summary){let{findIterationDocument,createLarkDocuments}=await import("./documents-GNINYO4R.js"),
url=findIterationDocument(requestText);url&&(documents??=createLarkDocuments(settings),await documents?.appendIteration(url,iteration,summary))}return{record(requestText,event){if(event.type!=="iterat\
ion"||!hasLarkApp(settings.env))return;let{iteration,summary}=event;queue=queue.then(()=>appendIteration(requestText,iteration,summary)).catch(error=>{settings.warn(`Iteration ${iteration.number} was \
not added to the Lark document. ${getErrorMessage(error)}`)})},done:()=>queue}}export{createLarkRecorder};
