import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function subtractMultiset(items,subtrahend,getKey=String){let countByKey=new Map;for(let key of subtrahend.map(getKey))countByKey.set(key,(countByKey.get(key)??0)+1);return items.filter(item=>{let key=getKey(
item),remainingCount=countByKey.get(key)??0;return countByKey.set(key,remainingCount-1),remainingCount<=0})}export{subtractMultiset};
