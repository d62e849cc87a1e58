import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{findItemReferences}from"./chunk-GS7WYGTY.js";var MAX_LINKED_ITEMS=20;async function collectLinkedItems(issue,source){let texts=[issue.title,issue.body,...issue.comments.map(({body})=>body)],references=findItemReferences(texts,source).filter(source.
isFollowable),requested=references.slice(0,MAX_LINKED_ITEMS),{referenced,referencing}=await source.readItems(requested),visibleItems=[...referenced,...referencing].filter(item=>item!==null),uniqueItems=[
...new Map(visibleItems.map(item=>[item.url,item])).values()],notes=requested.filter((_,index)=>!referenced[index]).map(({repository,on,number})=>`${repository}${on==="pull"?source.pullPrefix:"#"}${number}`).
map(name=>`${name} was left out: it is private or does not exist.`),omittedCount=references.length-requested.length+Math.max(0,uniqueItems.length-MAX_LINKED_ITEMS);return omittedCount>0&&notes.push(`${omittedCount}\
 more linked items were left out; the limit is ${MAX_LINKED_ITEMS}.`),{linked:uniqueItems.slice(0,MAX_LINKED_ITEMS),notes}}export{collectLinkedItems};
