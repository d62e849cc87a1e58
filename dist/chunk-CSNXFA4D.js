import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var UNDONE_VERB="(?:met|done|implemented|addressed|completed?|finished|attempted|started|satisfied|covered|handled)",UNMET_PATTERNS=[/\bNOT MET\b|^\s*[❌✗✘]/,new RegExp(String.raw`(?:^\W*|[:;,.(—-]\s*|\b(?:is|was|are|remains?|still|but) )not[ _](?:yet |fully )?${UNDONE_VERB}\b`,
"i"),/^\W*(?:un(?:met|done|addressed|implemented)|partially|partly|not yet|out of scope|left out|won't (?:do|fix))\b/i,/^\W*(?:unfinished|incomplete|partial|deferred|todo)(?: (?:to|until|for|because|as|since|only)\b|\s*(?:$|[^\s\w]))/i,
/^\W*(?:no|none|n\/a|skipped|pending|dropped|removed|blocked|failed|missing|omitted)\s*(?:$|[:;,.(—-])/i,/(?:^|\b(?:I|we) )(?:did ?n[o']t|could ?n[o']t|(?:was|were) (?:not able|unable) to|have ?n[o']t|ran out of)\b(?! (?:need|have) to\b)/i,
/\bleft (?:undone|unfinished|for (?:later|a follow-up))\b/i,/未(?:対応|実装|完了|達成|着手|实现|完成|满足|處理|處置|實現|滿足)|(?:対応|実装)(?:していません|できませんでした)|没有(?:实现|完成)/],
CONDITION=/\b(?:if|when|unless|while|until) (?:[\w`]+ ){1,4}(?:is|are|was) not \w+/gi,SENTENCE_END=/(?<=[.!?])\s|[。\n]/,CRITERIA_WORD=/\bcriteri(?:on|a)\b|成功基準|受け入れ条件|成功标准|验收标准/i;
function findUnmetStatement(summary){let isUnmet=sentence=>/\bun(?:met|done|addressed)\b/i.test(sentence)||getCriterionStatus(sentence)==="unmet";return summary.split(SENTENCE_END).find(sentence=>CRITERIA_WORD.
test(sentence)&&isUnmet(sentence))}function getCriterionStatus(how){if(!/[\p{L}\p{N}]/u.test(how))return"unaddressed";let statement=how.replace(CONDITION,"");return UNMET_PATTERNS.some(pattern=>pattern.
test(statement))?"unmet":"met"}export{findUnmetStatement,getCriterionStatus};
