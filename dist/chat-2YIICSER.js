import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createIdempotencyKey,createLarkApi}from"./chunk-DM5SPVEI.js";import{toChatMessage}from"./chunk-ALQZGK2H.js";import"./chunk-J3LZ5KV2.js";import"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";
import"./chunk-PA5C32RG.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import{unknown}from"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import"./chunk-36EPC5DK.js";
import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";async function sendLarkNotice(notice,chatId,settings){let{heading,body}=toChatMessage(notice),paragraphs=[...body?[[{tag:"text",text:body}]]:[],...notice.url?[[{tag:"a",text:notice.url,href:notice.url}]]:
[]],content=paragraphs.length>0?paragraphs:[[{tag:"text",text:heading}]];await createLarkApi(settings)("im/v1/messages?receive_id_type=chat_id",unknown(),{receive_id:chatId,msg_type:"post",content:JSON.
stringify({en_us:{title:heading,content}}),uuid:createIdempotencyKey(chatId,notice)})}export{sendLarkNotice};
