import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{int,number,object}from"./chunk-VT6XUJKN.js";var usageSchema=object({calls:int().default(0),inputTokens:number().default(0),cacheReadTokens:number().default(0),cacheWriteTokens:number().default(0),outputTokens:number().default(0),usd:number().default(
0),unpricedTokens:number().default(0),latencyMs:number().default(0),invalidJson:int().default(0),parseFallbacks:int().default(0),validationRejections:int().default(0)}),spendSchema=object({usd:number(),
unpricedTokens:number()}),USAGE_KEYS=usageSchema.keyof().options,NO_USAGE=usageSchema.parse({}),NO_SPEND={usd:0,unpricedTokens:0};function combineSpendWith(operator){return(left,right)=>({usd:operator(
left.usd,right.usd),unpricedTokens:operator(left.unpricedTokens,right.unpricedTokens)})}var addSpend=combineSpendWith((left,right)=>left+right),subtractSpend=combineSpendWith((left,right)=>left-right),
minSpend=combineSpendWith(Math.min),maxSpend=combineSpendWith(Math.max);function addUsage(total,increment){let sum={...total};for(let key of USAGE_KEYS)sum[key]+=increment[key];return sum}function getTaskSpendLimit({
budget},baseline=NO_USAGE){return{usd:baseline.usd+budget.task_usd,unpricedTokens:baseline.unpricedTokens+budget.task_tokens}}function reachesLimit(spent,limit){return spent.usd>=limit.usd||spent.unpricedTokens>=
limit.unpricedTokens}export{usageSchema,spendSchema,NO_USAGE,NO_SPEND,addSpend,subtractSpend,minSpend,maxSpend,addUsage,getTaskSpendLimit,reachesLimit};
