import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
async function readResponseTail(response){let chunks=[],byteCount=0;for await(let chunk of response.body??[])for(chunks.push(chunk),byteCount+=chunk.length;byteCount-(chunks[0]?.length??0)>=4194304;)byteCount-=
chunks.shift()?.length??0;return new TextDecoder().decode(Buffer.concat(chunks).subarray(-4194304))}async function readResponseBytes(response,maxBytes){let chunks=[],byteCount=0;for await(let chunk of response.
body??[]){if(byteCount+=chunk.length,byteCount>maxBytes)return null;chunks.push(chunk)}return Buffer.concat(chunks)}export{readResponseTail,readResponseBytes};
