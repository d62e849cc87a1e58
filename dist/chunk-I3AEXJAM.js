import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{isMapping}from"./chunk-WPOVRQMS.js";import{GATE_NAMES,autonomySchema,executionStyleSchema,maxIterationsSchema,projectRootSchema}from"./chunk-K7W5HL36.js";import{require_dist}from"./chunk-ZVOLDMWW.js";
import{truncateChars}from"./chunk-DRGK5ECG.js";import{getVisibleText}from"./chunk-32XTSW6B.js";import{BULLET,extractCode,isEmptyAnswer,normalizeBullets,parseBlocks,parseListItems,removeIndent,
splitLeadingCode,unwrapFence}from"./chunk-C77OJBD6.js";import{collapseWhitespace}from"./chunk-2CETZWFS.js";import{InputError}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";
import{__toESM}from"./chunk-KNROQNPS.js";var TASK_TYPES=["feature","bugfix","refactor","skill_creation","skill_optimize"],DEFAULT_WEIGHTS={coverage:.4,complexity:.2,smells:.2,docs:.2},MAX_REQUEST_CHARACTERS=1e5;var FIELD_NAMES={title:"| title, \u30BF\u30A4\u30C8\u30EB, \u6807\u9898, \u6A19\u984C",goal:`goal, goals, objective, objectives, \u76EE\u6A19, \u76EE\u7684, \u30B4\u30FC\u30EB, \u76EE\u6807, \u4EFB\u52A1\u76EE\u6807 |
    task, request, summary, description, overview, \u6982\u8981, \u30BF\u30B9\u30AF, \u8AAC\u660E, \u63CF\u8FF0, \u4EFB\u52A1, \u9700\u6C42`,success_criteria:`success criteria, success criterion, acce\
ptance criteria, acceptance, done when, definition of done,
    criteria, \u6210\u529F\u57FA\u6E96, \u6210\u529F\u6761\u4EF6, \u5B8C\u4E86\u6761\u4EF6, \u5B8C\u4E86\u57FA\u6E96, \u53D7\u3051\u5165\u308C\u6761\u4EF6, \u53D7\u3051\u5165\u308C\u57FA\u6E96, \u53D7\u5165\u6761\u4EF6, \u53D7\u5165\u57FA\u6E96, \u9054\u6210\u6761\u4EF6, \u5408\u683C\u57FA\u6E96,
    \u6210\u529F\u6807\u51C6, \u9A8C\u6536\u6807\u51C6, \u9A8C\u6536\u6761\u4EF6, \u5B8C\u6210\u6807\u51C6, \u5B8C\u6210\u6761\u4EF6, \u6210\u529F\u6A19\u6E96, \u9A57\u6536\u6A19\u6E96, \u9A57\u6536\u689D\u4EF6`,
constraints:`constraints, constraint, restrictions, \u5236\u7D04, \u5236\u7D04\u6761\u4EF6, \u5236\u7D04\u4E8B\u9805, \u5236\u9650, \u5236\u9650\u4E8B\u9805, \u7EA6\u675F, \u7EA6\u675F\u6761\u4EF6, \u9650\u5236,
    \u9650\u5236\u6761\u4EF6, \u7D04\u675F, \u7D04\u675F\u689D\u4EF6`,forbidden_changes:`forbidden changes, forbidden change, forbidden, forbidden files, forbidden paths, do not change,
    do not touch, do not modify, do not edit, don't change, don't touch, don't modify, must not change, off limits,
    protected files, protected paths, prohibited changes, \u5909\u66F4\u7981\u6B62, \u7981\u6B62\u4E8B\u9805, \u7981\u6B62\u5909\u66F4, \u7981\u6B62\u3059\u308B\u5909\u66F4, \u7981\u6B62\u3055\u308C\u305F\u5909\u66F4,
    \u7981\u6B62\u3055\u308C\u3066\u3044\u308B\u5909\u66F4, \u5909\u66F4\u7981\u6B62\u30D5\u30A1\u30A4\u30EB, \u5909\u66F4\u7981\u6B62\u4E8B\u9805, \u5909\u66F4\u4E0D\u53EF, \u7981\u6B62, \u7981\u6B62\u6539\u52A8, \u7981\u6B62\u4FEE\u6539, \u7981\u6B62\u53D8\u66F4, \u7981\u6B62\u66F4\u6539,
    \u7981\u6B62\u7684\u6539\u52A8, \u7981\u6B62\u7684\u4FEE\u6539, \u7981\u6B62\u7684\u53D8\u66F4, \u7981\u6B62\u7684\u66F4\u6539, \u7981\u6B62\u4FEE\u6539\u7684\u6587\u4EF6, \u7981\u6B62\u4E8B\u9879, \u4E0D\u53EF\u4FEE\u6539, \u7981\u6B62\u8B8A\u66F4, \u7981\u6B62\u6539\u52D5`,
allowed_changes:`allowed changes, allowed change, allowed files, allowed paths, permitted changes, may change,
    \u8A31\u53EF\u3059\u308B\u5909\u66F4, \u8A31\u53EF\u3055\u308C\u305F\u5909\u66F4, \u8A31\u53EF\u3055\u308C\u3066\u3044\u308B\u5909\u66F4, \u5909\u66F4\u8A31\u53EF, \u5909\u66F4\u53EF\u80FD, \u8A31\u53EF\u4E8B\u9805, \u5141\u8BB8\u6539\u52A8, \u5141\u8BB8\u4FEE\u6539, \u5141\u8BB8\u53D8\u66F4,
    \u5141\u8BB8\u66F4\u6539, \u5141\u8BB8\u7684\u6539\u52A8, \u5141\u8BB8\u7684\u4FEE\u6539, \u5141\u8BB8\u7684\u53D8\u66F4, \u5141\u8BB8\u7684\u66F4\u6539, \u5141\u8A31\u8B8A\u66F4, \u5141\u8A31\u4FEE\u6539`,
task_type:`task type, type of task, \u30BF\u30B9\u30AF\u7A2E\u5225, \u30BF\u30B9\u30AF\u306E\u7A2E\u985E, \u30BF\u30B9\u30AF\u7A2E\u985E, \u30BF\u30B9\u30AF\u30BF\u30A4\u30D7, \u4EFB\u52A1\u7C7B\u578B, \u4EFB\u52D9\u985E\u578B |
    type, kind, issue type, \u7A2E\u5225, \u7A2E\u985E, \u30BF\u30A4\u30D7, \u7C7B\u578B, \u985E\u578B`,bug_repro:`bug repro, bug reproduction, bug reproduction steps, repro, repro steps, reproduction\
, reproduction steps,
    steps to reproduce, steps to reproduce the bug, how to reproduce, to reproduce, \u518D\u73FE\u624B\u9806, \u518D\u73FE\u65B9\u6CD5, \u30D0\u30B0\u518D\u73FE,
    \u30D0\u30B0\u306E\u518D\u73FE, \u30D0\u30B0\u518D\u73FE\u624B\u9806, \u30D0\u30B0\u306E\u518D\u73FE\u624B\u9806, \u590D\u73B0\u6B65\u9AA4, \u91CD\u73B0\u6B65\u9AA4, \u590D\u73B0, \u590D\u73B0\u65B9\u6CD5, bug \u590D\u73B0, bug \u590D\u73B0\u6B65\u9AA4, \u7F3A\u9677\u590D\u73B0,
    \u95EE\u9898\u590D\u73B0, \u91CD\u73FE\u6B65\u9A5F`,project_root:`project root, \u30D7\u30ED\u30B8\u30A7\u30AF\u30C8\u30EB\u30FC\u30C8, \u30D7\u30ED\u30B8\u30A7\u30AF\u30C8\u306E\u30EB\u30FC\u30C8, \u9879\u76EE\u6839\u76EE\u5F55, \u4E13\u6848\u6839\u76EE\u5F55, \u5C08\u6848\u6839\u76EE\u9304 |
    project directory, project folder, project path, \u30EB\u30FC\u30C8\u30C7\u30A3\u30EC\u30AF\u30C8\u30EA, \u9879\u76EE\u76EE\u5F55, \u9879\u76EE\u8DEF\u5F84`,language:"| language, lang, programming\
 language, \u8A00\u8A9E, \u958B\u767A\u8A00\u8A9E, \u30D7\u30ED\u30B0\u30E9\u30DF\u30F3\u30B0\u8A00\u8A9E, \u8BED\u8A00, \u7F16\u7A0B\u8BED\u8A00, \u5F00\u53D1\u8BED\u8A00, \u8A9E\u8A00",commands:"gat\
e commands, verification commands, \u691C\u8A3C\u30B3\u30DE\u30F3\u30C9, \u9A8C\u8BC1\u547D\u4EE4 | commands, \u30B3\u30DE\u30F3\u30C9, \u547D\u4EE4, \u6307\u4EE4",coverage_target:`coverage target, ta\
rget coverage, coverage goal, coverage threshold, minimum coverage, \u30AB\u30D0\u30EC\u30C3\u30B8\u76EE\u6A19,
    \u76EE\u6A19\u30AB\u30D0\u30EC\u30C3\u30B8, \u30AB\u30D0\u30EC\u30C3\u30B8\u306E\u76EE\u6A19, \u8986\u76D6\u7387\u76EE\u6807, \u76EE\u6807\u8986\u76D6\u7387, \u8986\u84CB\u7387\u76EE\u6A19 | coverage, test coverage, \u30AB\u30D0\u30EC\u30C3\u30B8, \u8986\u76D6\u7387, \u8986\u84CB\u7387`,
weights:`score weights, scoring weights, soft score weights, \u8A55\u4FA1\u306E\u91CD\u307F, \u30B9\u30B3\u30A2\u306E\u91CD\u307F, \u8BC4\u5206\u6743\u91CD |
    weights, \u91CD\u307F, \u91CD\u307F\u4ED8\u3051, \u6743\u91CD, \u6B0A\u91CD`,stories:"stories, user stories, \u30B9\u30C8\u30FC\u30EA\u30FC, \u30E6\u30FC\u30B6\u30FC\u30B9\u30C8\u30FC\u30EA\u30FC, \u6545\u4E8B, \u7528\u6237\u6545\u4E8B, \u4F7F\u7528\u8005\u6545\u4E8B",
settings:`loop config, loop configuration, loop settings, \u30EB\u30FC\u30D7\u8A2D\u5B9A, \u5FAA\u73AF\u914D\u7F6E, \u5FAA\u73AF\u8BBE\u7F6E |
    loop, settings, config, configuration, options, skill, \u8A2D\u5B9A, \u30B9\u30AD\u30EB, \u914D\u7F6E, \u8BBE\u7F6E, \u6280\u80FD`,autonomy:"autonomy, autonomy level, autonomy mode, \u81EA\u5F8B\u30EC\u30D9\u30EB, \u81EA\u5F8B\u6027, \u81EA\u5F8B\
\u5EA6, \u81EA\u4E3B\u7EA7\u522B, \u81EA\u4E3B\u7B49\u7EA7, \u81EA\u4E3B\u6A21\u5F0F, \u81EA\u4E3B\u6027",execution_style:"execution style, \u5B9F\u884C\u30B9\u30BF\u30A4\u30EB, \u6267\u884C\u98CE\u683C, \u57F7\u884C\u98A8\u683C | \u5B9F\u884C\u65B9\u5F0F, \u6267\u884C\u65B9\u5F0F",
max_iterations:`max iterations, maximum iterations, iteration limit, \u6700\u5927\u53CD\u5FA9\u56DE\u6570, \u6700\u5927\u30A4\u30C6\u30EC\u30FC\u30B7\u30E7\u30F3\u6570,
    \u6700\u5927\u30A4\u30C6\u30EC\u30FC\u30B7\u30E7\u30F3, \u6700\u5927\u8FED\u4EE3\u6B21\u6570, \u6700\u5927\u8FED\u4EE3\u8F6E\u6570, \u6700\u5927\u8FED\u4EE3\u6B21\u6578`,base_branch:"base branch, \
target branch, \u30D9\u30FC\u30B9\u30D6\u30E9\u30F3\u30C1, \u30BF\u30FC\u30B2\u30C3\u30C8\u30D6\u30E9\u30F3\u30C1, \u57FA\u7840\u5206\u652F, \u57FA\u51C6\u5206\u652F, \u76EE\u6807\u5206\u652F, \u76EE\u6A19\u5206\u652F",
model:"| model, \u30E2\u30C7\u30EB, \u6A21\u578B",effort:"reasoning effort | effort, \u30A8\u30D5\u30A9\u30FC\u30C8, \u63A8\u7406\u5F3A\u5EA6",budget:"| budget, \u4E88\u7B97, \u9884\u7B97, \u9810\u7B97",
skill_path:"skill path, skill folder, skill directory, \u30B9\u30AD\u30EB\u306E\u30D1\u30B9, \u30B9\u30AD\u30EB\u30D1\u30B9, \u6280\u80FD\u8DEF\u5F84",eval_suite:"eval suite, evaluation suite, skill e\
val suite, \u8A55\u4FA1\u30B9\u30A4\u30FC\u30C8, \u8BC4\u6D4B\u96C6, \u8BC4\u4F30\u96C6, \u8BC4\u6D4B\u5957\u4EF6"},GATE_ALIASES={install:"install, setup, \u30A4\u30F3\u30B9\u30C8\u30FC\u30EB, \u5B89\u88C5, \u5B89\u88DD",
build:"build, \u30D3\u30EB\u30C9, \u6784\u5EFA, \u5EFA\u7F6E",lint:"lint, linter, linting, \u30EA\u30F3\u30C8, \u4EE3\u7801\u68C0\u67E5",typecheck:"typecheck, typechecking, types, \u578B\u30C1\u30A7\u30C3\u30AF, \u578B\u691C\u67FB, \u7C7B\u578B\u68C0\u67E5, \u578B\u5225\
\u6AA2\u67E5",test:"test, tests, unit test, unit tests, \u30C6\u30B9\u30C8, \u6D4B\u8BD5, \u5355\u5143\u6D4B\u8BD5, \u6E2C\u8A66",coverage:"coverage, \u30AB\u30D0\u30EC\u30C3\u30B8, \u8986\u76D6\u7387, \u8986\u84CB\u7387",
e2e:"e2e, e2e test, e2e tests, end to end, end to end tests, e2e\u30C6\u30B9\u30C8, \u7AEF\u5230\u7AEF\u6D4B\u8BD5"},PARENTHETICAL=/\([^()]*\)/g,DECORATION=/<\/?[a-z]+>|:[a-z_]+:/g,NUMBERING=/^[^\p{L}]*(?:[ivx]+[.)]|[a-z][.)]\s|[一二三四五六七八九十]+[、.])/u;
function normalizeLabel(name){return name.normalize("NFKC").toLowerCase().replace(DECORATION,"").replace(PARENTHETICAL,"").replace(NUMBERING,"").replace(/[^\p{L}\d]/gu,"").replace(/^\d+/,"")}function buildAliasMap(aliases){
let entries=Object.entries(aliases);return new Map(entries.flatMap(([value,list])=>list.split(",").map(word=>[normalizeLabel(word),value])))}var GATES=buildAliasMap(GATE_ALIASES),COMMAND_AFFIX=/^commands?|(?:の?コマンド|命令|commands?|cmd)$/,
NAMES=new Map(Object.entries(FIELD_NAMES).flatMap(([field,lists])=>lists.split("|").flatMap((list,index)=>{let name={field,common:index>0};return list.split(",").map(word=>[normalizeLabel(word),name])})));
function findGateByLabel(label){return GATES.get(normalizeLabel(label).replace(COMMAND_AFFIX,""))}function findFieldByLabel(label){if(label.length>80)return;let parts=label.split(/[/|／]| - /),spellings=[
label,...parts.length===2&&new RegExp("\\P{ASCII}","u").test(label)?parts:[]].map(normalizeLabel);for(let word of spellings.filter(Boolean)){let gate=COMMAND_AFFIX.test(word)&&findGateByLabel(word),name=gate?
{field:`${gate}_command`,common:!1}:NAMES.get(word.replace(/^loopconfig(?=max|auto|exec)/,""));if(name)return name}}var import_yaml=__toESM(require_dist(),1);var NOUN="(?:please|the|these|this|those|following|any|and|or|that|which|you|we|are|is|to|be|of|list|below|files?|paths?|folders?|director(?:y|ies)|dirs|code|modules?|areas?|things|what|changes?|edits\
?|scope|zones?)",EDIT_VERB="(?:touch|chang|modif|edit|alter|delet)(?:e|y|ed|ied|ing|ying|ications?|e?s)?",NEGATION="(?:(?:do|must|should|may|can|shall)?(?:not|never)|dont|mustnt|shouldnt|cant|no|avoid\
)",FROZEN="(?:forbidden|prohibit(?:ed|ions)|disallowed|notallowed|protected|restricted|frozen|locked|readonly|immutable|offlimits?|outofbounds|handsoff|keepout|nogo|donts|untouchable|(?:leave|keep|(?:\
must|should)(?:stay|remain))NOUN*(?:alone|asis|intact|untouched|unchanged))",FOREIGN_NOUN="(?:dateien|pfade|fichiers|archivos|arquivos|ficheros|\u0444\u0430\u0439\u043B\u044B|\uD30C\uC77C|bitte|die|les|los|\xE0|a|que|zu|di|da|file)",
FORBIDDEN=new RegExp(`^(?:${[`NOUN*(?:${NEGATION}NOUN*${EDIT_VERB}(?:or${EDIT_VERB})?|${FROZEN})NOUN*`,"FOREIGN*(?:nicht(?:zu)?(?:\xE4ndern|ver\xE4ndern|anfassen|bearbeiten)|verbotene?(?:\xE4nderungen)?|tabu|n\
epas(?:modifier|toucher|changer)|(?:modifications)?interdit(?:e?s)?|n[o\xE3]o?(?:tocar|modificar|cambiar|alterar|mexer)|(?:cambios|altera\xE7\xF5es)?proh?ibid[oa]s?|non(?:modificare|toccare)|(?:\u043D\u0435|\u043D\u0435\u043B\u044C\u0437\u044F)(?:\u0442\u0440\
\u043E\u0433\u0430\u0442\u044C|\u043C\u0435\u043D\u044F\u0442\u044C|\u0438\u0437\u043C\u0435\u043D\u044F\u0442\u044C)|\u0437\u0430\u043F\u0440\u0435\u0449[\u0435\u0451]\u043D\\p{L}*|(?:\uC218\uC815|\uBCC0\uACBD)(?:\uAE08\uC9C0|\uBD88\uAC00)|\uAE08\uC9C0\uC0AC\uD56D)FOREIGN*",
"(?:\u5909\u66F4|\u7DE8\u96C6|\u4FEE\u6B63|\u89E6)(?:\u7981\u6B62|\u3057\u306A\u3044|\u3089\u306A\u3044|\u308C\u306A\u3044|(?:\u3057\u3066|\u3063\u3066|\u308C\u3066)\u306F(?:\u3044\u3051\u306A\u3044|\u306A\u3089\u306A\u3044))(?:\u3067|\u3053\u3068|\u3082\u306E|\u306E?\u30D5\u30A1\u30A4\u30EB|\u7B87\u6240)?",
"(?:\u4E0D\u8981|\u4E0D\u5F97|\u4E0D\u80FD|\u4E0D\u53EF|\u4E0D\u8BB8|\u4E0D\u5141\u8BB8|\u8BF7\u52FF|\u7981\u6B62)(?:\u4FEE\u6539|\u6539\u52A8|\u66F4\u6539|\u53D8\u66F4|\u52A8|\u78B0)(?:\u7684?(?:\u6587\u4EF6|\u76EE\u5F55|\u5185\u5BB9))?"].
join("|")})$`.replaceAll("NOUN",NOUN).replaceAll("FOREIGN",FOREIGN_NOUN),"u"),COMMANDS=/^(?:(?:validation|verify|check|quality|ci|required)commands?|(?:commands|checks)(?:to(?:run|verify)|thatmustpass)|(?:verify|validate)with|prüfbefehle|commandesdevérification|comandosdeverifica(?:ción|ção)|командыпроверки|검증명령어?|確認コマンド|校验命令)$/,
VERIFICATION=/^(?:verif(?:y|ication)(?:steps)?|validation|howto(?:verify|validate|check)|checks|検証(?:方法)?|验证(?:方法|方式)?)$/;function findField(label){let known=findFieldByLabel(label);
if(known||label.length>60)return known;let normalized=normalizeLabel(label);return FORBIDDEN.test(normalized)?{field:"forbidden_changes",common:!1}:COMMANDS.test(normalized)?{field:"commands",common:!1}:
VERIFICATION.test(normalized)?{field:"commands",common:!0}:void 0}var LEVEL={bold:7,key:8,bullet:9,text:10},PROSE_FIELDS=["goal","success_criteria","constraints","forbidden_changes","allowed_changes","bug_repro","stories"],GROUP_FIELDS=["commands","weights","setting\
s"],FRONT_MATTER=/^---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/s,KEY_VALUE=new RegExp("^([^:\uFF1A]{1,80})[:\uFF1A](?:(?:\\*\\*|__)(?=\\s|$|\\P{ASCII}))?(.*)$","su"),BOLD_LINE=/^(?:[^\p{L}*_`-]{0,8})(?:\*\*|__|<b>|【)([^*]{1,80}?)(?:\*\*|__|<\/b>|】)[:：]?$/u,
HEADING_MARK=/^[■◆]/,TIGHT_HEADING=/^(#{1,6})\s*(\S.*)$/s;function splitPair(text){let[,label,value=""]=KEY_VALUE.exec(text)??[];return label?{label:label.trim(),value:value.trim()}:null}function splitSections(text){
let frontMatter=FRONT_MATTER.exec(text),frontMatterSections=frontMatter&&parseYamlSections(frontMatter[1]??""),body=frontMatterSections?text.slice(frontMatter[0].length):text;return[...frontMatterSections??
[],...groupLines(parseLines(removeIndent(body))).flatMap(expandSettingsBlock)]}function expandSettingsBlock(section){let code=section.name?.field==="settings"?unwrapFence(section.body):section.body;return code!==
section.body&&parseYamlSections(code)||[section]}function parseYamlSections(source){let document=(0,import_yaml.parseDocument)(source,{schema:"failsafe",uniqueKeys:!1,logLevel:"silent"});if(document.errors.
length>0||/[:-] +\*\w/.test(source))return null;let data=document.toJS();return isMapping(data)?convertMappingToSections(data):null}function convertMappingToSections(data,parent=""){return Object.entries(
data).flatMap(([label,value])=>{let name=findField(`${parent} ${label}`)??(parent==="commands"?void 0:findField(label));return isMapping(value)&&name?.field==="settings"?convertMappingToSections(value,
label):name?[{name,label,body:toMarkdown(value)}]:[]})}function toMarkdown(value){let toIndentedMarkdown=item=>toMarkdown(item).replaceAll(`
`,`
  `);return Array.isArray(value)?value.map(item=>`- ${toIndentedMarkdown(item)}`).join(`
`):isMapping(value)?Object.entries(value).map(([key,item])=>`${key}: ${toIndentedMarkdown(item)}`).join(`
`):String(value??"").trim()}function parseLines(markdown){return parseBlocks(markdown).flatMap((block,index,blocks)=>{let continues=blocks[index-1]?.raw.endsWith(`
`)===!1,lines=block.raw.replace(/\n$/,"").split(`
`).slice(continues&&/^[ \t]*\n/.test(block.raw)?1:0);if(block.raw===`
`&&continues)return[];if(block.type==="heading"){let precedingLines=block.text.split(`
`),label=precedingLines.pop()??"";return[...precedingLines.map(parseLine),createLabeledLine(`${"#".repeat(block.depth)} ${label}`,block.depth,label)]}return lines.map(block.type==="code"?createPlainLine:
parseLine)})}function createPlainLine(text){return{text,level:LEVEL.text,label:"",value:""}}function createLabeledLine(text,level,label){let pair=findField(label)&&!/[:：]./.test(label)?null:splitPair(
label);return pair&&findField(pair.label)?{text,level,...pair}:{text,level,label,value:""}}function parseLine(text){if(/^( {2}|\t|>)/.test(text))return createPlainLine(text);let trimmed=text.trim(),[,
hashes,heading=""]=TIGHT_HEADING.exec(trimmed)??[];if(hashes&&findField(heading))return createLabeledLine(text,hashes.length,heading);let bold=BOLD_LINE.exec(trimmed)?.[1];if(bold&&(findField(bold)||!BULLET.
test(trimmed)))return createLabeledLine(text,LEVEL.bold,bold);let item=normalizeBullets(trimmed),pair=splitPair(item.replace(BULLET,""));if(pair)return{text,level:BULLET.test(item)?LEVEL.bullet:LEVEL.
key,...pair};let name=findField(trimmed);return name&&(HEADING_MARK.test(trimmed)||!name.common&&!/^[-*+] |[.。`]$/.test(item))?{text,level:LEVEL.bold,label:trimmed,value:""}:createPlainLine(text)}function isFieldSection(open,fields){
return open.name!==void 0&&fields.includes(open.name.field)}function belongsToSection(open,line,name){let deeper=line.level>open.level||line.level>=LEVEL.key;return isFieldSection(open,["stories"])&&line.
level>(open.subLevel??LEVEL.text)||isFieldSection(open,["commands","weights"])&&deeper&&findGateByLabel(line.label)?!0:line.level<LEVEL.key||!isFieldSection(open,PROSE_FIELDS)?!1:line.level===LEVEL.bullet&&
open.level<LEVEL.bullet?!(isFieldSection(open,["goal"])&&!name.common):name.common&&!GROUP_FIELDS.includes(name.field)&&!/^\S+$/.test(line.value)}function endsSection(open,line){if(line.level<=LEVEL.bold){
let takesSubheadings=!isFieldSection(open,["goal"])&&isFieldSection(open,[...PROSE_FIELDS,"commands","weights"]);return isFieldSection(open,["commands"])&&findGateByLabel(line.label)&&line.level>=open.
level?!1:line.level<=open.level||line.level<LEVEL.bold&&!takesSubheadings}return open.level<LEVEL.key||!open.lines.some(Boolean)?!1:open.level===LEVEL.bullet?/^\S/.test(line.text):open.lines.at(-1)===
""&&/^[\p{L}]/u.test(line.text)&&!isFieldSection(open,["bug_repro","commands"])}function groupLines(lines){let open={label:"",level:0,lines:[]},sections=[open];for(let line of lines){let inSkill=/skill|スキル|技能/i.
test(open.label)&&/^\W*path\W*$/i.test(line.label),name=line.label?findField(inSkill?"skill path":line.label):void 0;if(name&&!belongsToSection(open,line,name)){let next={name,label:line.label,level:line.
level,lines:line.value?[line.value]:[]},complete=line.value&&line.level>=LEVEL.key&&!isFieldSection(next,[...PROSE_FIELDS,...GROUP_FIELDS]);sections.push(complete?{...next,parentLabel:open.label}:next),
complete||(open=next)}else if(!name&&(open.name?endsSection(open,line):line.level<LEVEL.bold)){let isLabel=line.level<=LEVEL.bold;open={label:isLabel?line.label:"",level:isLabel?line.level:0,lines:isLabel?
[]:[line.text]},sections.push(open)}else line.level<LEVEL.bold&&(open.subLevel??=line.level),open.lines.push(line.text)}return sections.map(({name,label,parentLabel,lines:sectionLines})=>{let body=removeIndent(
sectionLines.join(`
`)).replace(/^\s*\n/,"").trimEnd().replace(/\n{1,3}[-*_]{3,}$/,"");return{name,label,parentLabel,body:isEmptyAnswer(unwrapFence(body))?"":body}})}function createInvalidValueError(label,value,expected){let shown=truncateChars(value,80);return new InputError(t`What should ${label} be? The request says ${JSON.stringify(shown)}; write ${expected}.`)}
var CHECKED_BOX=/^[ \t]*[-*+] \[x\] (.*)$/gim,UNCHECKED_BOX=/^[ \t]*[-*+] \[ \] /m;function extractAnswers(body){let checkedItems=[...body.matchAll(CHECKED_BOX)].map(([,answer=""])=>answer);return(checkedItems.
length>0||UNCHECKED_BOX.test(body)?checkedItems:parseListItems(body).slice(0,1)).map(answer=>splitLeadingCode(answer)?.code??answer.replace(/^(\*\*|["'])(.+)\1$/,"$2").trim())}function createEnumParser(expected,words){
let aliases=buildAliasMap(words);return{expected,read:value=>aliases.get(normalizeLabel(value.split(/\s[-–—#]\s|[:：,]/)[0]??""))}}var TASK_TYPE=createEnumParser(t`one of ${TASK_TYPES.join(", ")}`,
{feature:"feature, feat, new feature, feature request, enhancement, \u6A5F\u80FD, \u65B0\u6A5F\u80FD, \u6A5F\u80FD\u8FFD\u52A0, \u529F\u80FD, \u65B0\u529F\u80FD, \u7279\u6027",bugfix:"bugfix, bug, fix\
, bug report, \u30D0\u30B0, \u30D0\u30B0\u4FEE\u6B63, \u4E0D\u5177\u5408, \u4E0D\u5177\u5408\u4FEE\u6B63, \u4FEE\u590D, \u7F3A\u9677, \u7F3A\u9677\u4FEE\u590D, bug \u4FEE\u590D, \u4FEE\u590D bug, \u4FEE\u5FA9",
refactor:"refactor, refactoring, \u30EA\u30D5\u30A1\u30AF\u30BF, \u30EA\u30D5\u30A1\u30AF\u30BF\u30EA\u30F3\u30B0, \u91CD\u6784, \u91CD\u69CB",skill_creation:"skill creation, create skill, new skill, \
\u30B9\u30AD\u30EB\u4F5C\u6210, \u6280\u80FD\u521B\u5EFA, \u521B\u5EFA\u6280\u80FD",skill_optimize:"skill optimize, skill optimise, skill optimization, skill optimisation, \u30B9\u30AD\u30EB\u6700\u9069\u5316, \u6280\u80FD\u4F18\u5316, \u4F18\u5316\u6280\u80FD"}),
AUTONOMY=createEnumParser(t`one of ${autonomySchema.options.join(", ")}`,{strict:"strict, \u53B3\u683C, \u4E25\u683C, \u56B4\u683C",standard:"standard, \u6A19\u6E96, \u6807\u51C6",autonomous:"autonomo\
us, \u81EA\u5F8B, \u81EA\u4E3B"}),EXECUTION_STYLE=createEnumParser(executionStyleSchema.options.join(" or "),{structured:"structured, \u69CB\u9020\u5316, \u7ED3\u6784\u5316",ai_autonomous:"ai autonomo\
us, ai \u81EA\u5F8B, ai \u81EA\u4E3B"}),LANGUAGES=`typescript javascript python go rust java kotlin scala groovy clojure c c++ c# f# ruby php swift dart
  elixir erlang haskell ocaml lua perl r julia zig nim shell sql html css markdown other`.split(/\s+/),LANGUAGE_ALIASES=buildAliasMap({typescript:"ts, tsx",javascript:"js, jsx, node, node.js",python:"\
py",go:"golang",rust:"rs",shell:"bash, sh"}),LANGUAGE={expected:t`a programming language, such as typescript, javascript, python, go, rust or java`,read(value){let word=(value.normalize("NFKC").toLowerCase().
split(/[,/(、]|\sv?\d/)[0]??"").replace(/[^a-z+#]/g,"");return LANGUAGES.includes(word)?word:LANGUAGE_ALIASES.get(word)}},NUMBER=/^(?:>=?|≥|at least|min(?:imum)?)?\s*(\d*[.,]?\d+)\s*(%|percent)?\s*(?:\+|以上|or more|回|次|(?:of )?(?:lines?|statements?|coverage)(?: coverage)?|\(.*\)|#.*)?[.。]?$/i;
function parseNumber(value){let[,digits,unit]=NUMBER.exec(value.slice(0,200).normalize("NFKC"))??[];return digits?{number:Number(digits.replace(",",".")),percent:unit!==void 0}:void 0}var convertPercentToRatio=number=>Number(
(number/100).toPrecision(12)),COVERAGE={expected:t`a share from 0 to 1 or a percentage, such as 0.8 or 80%`,read(value){let read=parseNumber(value);if(!(!read||read.number>100))return read.percent||read.
number>=10?convertPercentToRatio(read.number):read.number<=1?read.number:void 0}},WEIGHT={expected:t`a number that is not negative, such as 0.4 or 40%`,read(value){let read=parseNumber(value);return read?.
percent?convertPercentToRatio(read.number):read?.number}},MAX_ITERATIONS={expected:t`a whole number from 1 to 10`,read:value=>maxIterationsSchema.safeParse(parseNumber(value)?.number).data},PATH={expected:t`a relative path inside the repository, such as packages/api`,
read(value){let parts=projectRootSchema.safeParse(value).data?.split(/[/\\]/).filter(part=>part!==""&&part!==".");return parts&&(parts.join("/")||".")}};var FENCE=/^\s*(?:```[^`]*|~~~.*)$/,SUBHEADING=/^(?:#{1,6}\s+(\S.*)|\*\*([^*:：]+)\*\*)$/,ASSIGNMENT=/^([\w.-]+)\s*=\s*(.*)$/s;function parsePairLine(line){let item=normalizeBullets(line.trim()).replace(
BULLET,""),[,heading,bold]=SUBHEADING.exec(item)??[];if(heading??bold)return splitPair(heading??"")??{label:heading??bold??"",value:""};let[,label,value=""]=ASSIGNMENT.exec(item)??[],pair=label?{label,
value}:splitPair(item);return pair&&(findGateByLabel(pair.label)||!isBareCommand(item))?pair:null}function parsePairs(body){let source=unwrapFence(body),table=parseBlocks(source).find(block=>block.type===
"table");if(table)return table.rows.map(([label,value])=>({label:label?.text??"",value:value?.text??""}));let pairs=[],isInFence=!1,awaitsValue=!1;for(let line of source.split(`
`)){if(source!==body&&line.trimStart().startsWith("#"))continue;let last=pairs.at(-1),isFence=FENCE.test(line),pair=isInFence&&awaitsValue||isFence?null:parsePairLine(line);isFence&&(isInFence=!isInFence),
pair&&!(awaitsValue&&!findGateByLabel(pair.label)&&last&&findGateByLabel(last.label))?(awaitsValue=/^(\|-?)?$/.test(pair.value),pairs.push({label:pair.label,lines:awaitsValue?[]:[pair.value]})):(awaitsValue||
last?.lines.at(-1)?.endsWith("\\"))&&(last?.lines.push(line),awaitsValue&&=isInFence||!isFence&&(line.trim()!==""||!last?.lines.some(Boolean)))}return pairs.map(({label,lines})=>({label,value:removeIndent(
lines.join(`
`)).trim()}))}var QUOTED=/"[^"]*"|'[^']*'/g,PROGRAM=/^(?:\w+=|[.~$(]|\S*\/|(?:npm|npx|pnpm|yarn|bunx?|node|deno|python[\d.]*|pytest|uvx?|poetry|tox|go|cargo|mvn|gradle|cd|echo|sh|bash|git|grep|make|just|task|dotnet|bundle|composer|mix|swift|ctest|pipenv|pdm|hatch|nox|ruff|mypy|tsc|eslint|jest|vitest|rspec|phpunit)(?:\s|$))/,
SENTENCE=new RegExp("^[A-Z][a-z]*\\b|\\s(?:the|an?|is|are|it|to|of|should|when|with|fails?|passes|works)(?:\\s|$)|\\w[.?!]$|^\\P{ASCII}","u");function extractCommand(value){let blocks=parseBlocks(value).
flatMap(block=>block.type==="code"?block.text.trim():[]),spans=(blocks.length>0?[]:parseListItems(value).flatMap(item=>item.split(CONJUNCTION))).map(item=>splitLeadingCode(item)?.code??""),laterCommands=[
...blocks,...spans].slice(1).filter(code=>PROGRAM.test(code)&&/^\.\/|^\w+(?: |$)/.test(code)),command=extractFirstCommand(value);return command&&[command,...laterCommands].join(`
`)}function extractFirstCommand(value){let code=parseBlocks(value).find(block=>block.type==="code")?.text.trim()??splitLeadingCode(value.replace(BULLET,""))?.code,command=code??value.replace(BULLET,"").
replace(/^"([^"\\]*)"$|^'([^']*)'$/,"$1$2");return code===void 0&&!PROGRAM.test(command)&&SENTENCE.test(command.replace(QUOTED,'""'))?null:command.replace(/^\$ (?=.*$)/,"")}var GATE_PATTERNS=[["e2e",/e2e|playwright|cypress/],
["test",/test|spec\b|\b(?:jest|mocha|tox|nox|phpunit)\b/],["typecheck",/type-?check|\b(?:tsc|mypy|pyright|types)\b/],["lint",/lint|\b(?:ruff|flake8|clippy|vet|biome|rubocop|prettier|fmt|format)\b/],["\
install",/\b(?:install|npm ci|uv sync)\b/],["build",/\b(?:build|compile)\b/]],NEVER_EXITS=/(?<![\w/.[]|no-|--save-|--)(?:dev|start|serve|runserver)(?![\w/])|(?<![\w/]|no-)watch\b(?![=/ ]false|\/)/,CONJUNCTION=/(?<=`)(?:,? (?:and then|and|then)|,) (?:run )?(?=`)/g,
CONTROL_FLOW=/^\s*(?:for|while|until|if|case) |<</m;function isBareCommand(item){return splitLeadingCode(item)?!/^`+[^`]+`+\s*[:：]\s*`/.test(item):PROGRAM.test(item)&&!/^\S+[:：]\s/.test(item)}function listBareCommands({
name,body}){let labeledText=parsePairs(body).filter(({label})=>findGateByLabel(label)).map(({value})=>value),labeledLines=new Set(labeledText.flatMap(value=>value.split(`
`)).map(line=>line.trim())),scripts=parseBlocks(body).flatMap(block=>block.type==="code"?block.text:[]);if(labeledText.length===0&&scripts.some(script=>CONTROL_FLOW.test(script)))return[scripts.join(`\

`)];let isPlainScript=script=>!name?.common&&!/^\$ /m.test(script)&&(script===scripts[0]||PROGRAM.test(script)),scriptLines=new Set(scripts.filter(isPlainScript).flatMap(script=>script.split(`
`)));return normalizeBullets(body).replace(CONJUNCTION,`
`).split(`
`).filter(line=>!labeledLines.has(line.trim())).join(`
`).replace(/\s*\\\n\s*/g," ").split(`
`).flatMap(line=>{let item=line.trim().replace(BULLET,"").replace(/^\[[ x]\] |^Run (?=`)/i,""),pair=parsePairLine(item);if(FENCE.test(line)||pair&&findGateByLabel(pair.label))return[];let text=pair?.value??
item;return(isBareCommand(text)||scriptLines.has(line)&&/^[a-z]/.test(text))&&extractCommand(text.replace(/^([^`'"#]*\S) +# .*/,"$1"))||[]})}function assignBareCommands(sections,commands){for(let section of sections.
filter(({name})=>name?.field==="commands")){let{name}=section,bareCommands=listBareCommands(section),isScript=bareCommands.some(command=>/^(?:cd|export|source) [^&;]*$/.test(command));for(let command of isScript?
[bareCommands.join(" && ")]:bareCommands){let match=GATE_PATTERNS.find(([,pattern])=>pattern.test(command))?.[0];if(NEVER_EXITS.test(command)||name?.common&&(!match||match==="install"||match==="build"))
continue;let gate=match??"test",parts=[commands[gate],command].filter(part=>part!==void 0),separator=parts.some(part=>/[\n#]/.test(part))?`
`:" && ",needsSubshell=part=>parts.length>1&&!/[\n#]/.test(part)&&/\bcd |[;|]/.test(part);commands[gate]=parts.map(part=>needsSubshell(part)?`(${part})`:part).join(separator)}}}function parseCommands(sections,strict){
let pairs=sections.flatMap(({name,body})=>name?.field==="commands"?parsePairs(body):name?.field.endsWith("_command")?[{label:name.field,value:body}]:[]),commands={};for(let{label,value}of pairs.filter(
pair=>!isEmptyAnswer(pair.value))){let gate=findGateByLabel(label),command=extractCommand(value);if(gate&&command){if((commands[gate]??command)!==command)throw createInvalidValueError(t`the ${gate} command`,
command,t`it only once`);commands[gate]=command}else{if(strict&&gate)throw createInvalidValueError(t`the ${gate} command`,value,t`the command alone, in backticks`);if(strict&&command)throw createInvalidValueError(
t`the name of this command`,label,t`one of ${GATE_NAMES.join(", ")}`)}}return assignBareCommands(sections,commands),commands}function listUnusedCommands(sections,commands){let isCheck=line=>/^(?:[a-z]+ |\.\/|pytest$)/.
test(line)&&PROGRAM.test(line)&&(/check|verify/.test(line)||GATE_PATTERNS.some(([gate,pattern])=>gate!=="install"&&pattern.test(line))),namedCommands=sections.flatMap(section=>[...section.name?.field===
"commands"?listBareCommands(section):[],...extractCode(section.body).flatMap(code=>code.split(`
`)).map(line=>line.replace(/^[\s`$]+| # .*|`+$/g,"").trim()).filter(isCheck)]),commandText=Object.values(commands).join(`
`);return[...new Set(namedCommands)].filter(command=>!commandText.includes(command.replace(/ *\\$/,"")))}var WEIGHT_NAMES=buildAliasMap({coverage:"coverage, \u30AB\u30D0\u30EC\u30C3\u30B8, \u8986\u76D6\u7387, \u8986\u84CB\u7387",
complexity:"complexity, \u8907\u96D1\u5EA6, \u8907\u96D1\u3055, \u590D\u6742\u5EA6, \u8907\u96DC\u5EA6",smells:"smells, smell, code smells, \u30B9\u30E1\u30EB, \u30B3\u30FC\u30C9\u30B9\u30E1\u30EB, \u5F02\u5473, \u4EE3\u7801\u5F02\u5473, \u574F\u5473\u9053",
docs:"docs, documentation, \u30C9\u30AD\u30E5\u30E1\u30F3\u30C8, \u6587\u6863, \u6587\u4EF6"});function parseWeights(body,strict){let pairs=parsePairs(body.replace(new RegExp("[,;\u3001\uFF0C]\\s*(?=\\p{L})",
"gu"),`
`).replace(/[{}]/g,"")),getWeightName=pair=>WEIGHT_NAMES.get(normalizeLabel(pair.label));if(!strict&&!pairs.some(getWeightName))return{...DEFAULT_WEIGHTS};let input={};for(let pair of pairs.filter(({value})=>!isEmptyAnswer(
value))){let name=getWeightName(pair);if(!name)throw createInvalidValueError(t`the name of this weight`,pair.label,t`one of ${Object.keys(DEFAULT_WEIGHTS).join(", ")}`);if(input[name]=WEIGHT.read(splitLeadingCode(
pair.value)?.code??pair.value),input[name]===void 0)throw createInvalidValueError(t`the ${name} weight`,pair.value,WEIGHT.expected)}let weights={...DEFAULT_WEIGHTS,...input};if(Object.values(weights).
every(weight=>weight===0))throw createInvalidValueError("weights",body,t`at least one above 0`);return weights}var STORY_NUMBER=/^(?:(?:user story|story|us|s|ストーリー|故事)[ -]?\d{1,3}\s*[:：.)–—-]|\d{1,3}[.)](?=\s))\s*/i,
STORY_KEY=/^(?:id|title|detail|description)\s*[:：]\s*/i;function parseStory(text){let lines=text.split(`
`);if(STORY_KEY.test(text)){let title2=lines.find(line=>/^title/i.test(line))??lines[0]??"",rest=lines.filter(line=>line!==title2&&!/^id\b/i.test(line)),[name="",...detail]=[title2,...rest].map(line=>line.
replace(STORY_KEY,""));return{title:name.replace(/^(["'])(.*)\1$/,"$2"),detail:detail.join(`
`).trim()}}return{title:(lines[0]??"").replace(/^\*\*([^*]+)\*\*/,"$1").trim().replace(STORY_NUMBER,""),detail:removeIndent(lines.slice(1).join(`
`)).trim()}}function parseStories(body){let source=unwrapFence(body),blocks=parseBlocks(source),depth=blocks.find(block=>block.type==="heading")?.depth,texts=[];if(depth)for(let block of blocks)block.
type==="heading"&&block.depth<=depth?texts.push(`${block.text}
`):texts.length>0&&texts.push(texts.pop()+block.raw);else{let lists=parseBlocks(normalizeBullets(source)).filter(block=>block.type==="list");texts=lists.length>0?lists.flatMap(list=>list.items.map(item=>item.
text)):source.split(`
`)}return texts.map(parseStory).filter(({title})=>!isEmptyAnswer(title)).map((entry,index)=>({id:`S${index+1}`,...entry}))}var WORD=/`[^`\n]{1,300}`|[\w./*@-]{0,300}[\w/*]/g;var PATH2=/^(?=.*\w)(?:`[^`\s()]*[/.*][^`\s()]*`$|[\w.*@-]*\/|\*?\.\w)|\w\.[a-z]\w*$/,QUOTED_BLOCK=/^```[\s\S]*?^```|(?<!^>.*\n)^>(?! ?\[!).*(?:\n>.*)*/gm,SENTENCE_END=/(?<=[.!?;])\s+|[。！；\n]/,LINE_PREFIX=/^(?:[>#*+-] ?|\d{1,3}[.)] |\[[ x]\] | ){1,8}/i,
NOUN2="(?:files?|folders?|director(?:y|ies))",FILLER=`(?:(?:the|any|all|anything|existing|code|${NOUN2}|in|under|inside) ){0,5}`,PATHS=`(?<!\xA7)(?<paths>\xA7+(?: ${NOUN2})?(?:(?: ?(?:[,\u3001]|,? ?(?:and|\
n?or|und|oder|ou|et|ni|[oye\u0438]|\u0438\u043B\u0438)|[\u3068\u3084\u548C\u6216]) ?)${FILLER}\xA7+(?: ${NOUN2})?){0,20})(?!\xA7)`,VERB="(?:touch|chang|edit|modif|alter|delet|remov|renam|updat)(?:e|y|\
y?ing)?",NOT_QUALIFIED=`(?!'s| (?:${NOUN2}|when|while|unless|if|by|on|during|behaviou?r|exports?|api|interface|output|format)\\b)`,OBJECT=`${FILLER}${PATHS}${NOT_QUALIFIED}`,CLAUSE_START="(?:^|[:,(\u2014\u2013]\
 ?| - |\\b(?:please|but|you|just|also) |, and )",NEGATION2="(?:do not|don'?t|never|(?:must|should|may) not|(?:must|should)n't|avoid)",NEGATED_EDIT=`${NEGATION2} (?:${VERB}(?:,| or|, or) ){0,3}(?:touch\
|chang|edit|modif|alter|mak(?:e|ing) (?:any )?changes (?:to|in))(?:e|y|y?ing)?(?: or ${VERB})? `,UNCHANGED="(?:alone|as[ -]is|as it is|untouched|unchanged)",PROHIBITIONS=[`${CLAUSE_START}(?:${NEGATED_EDIT}\
|no (?:changes|edits) (?:to|in) )${OBJECT}`,`(?:^(?:please )?(?:fix|do|implement|solve) .{0,200}without ${VERB}|without touching) ${OBJECT}`,`${CLAUSE_START}(?:leave|keep) ${FILLER}${PATHS} ${UNCHANGED}${NOT_QUALIFIED}`,
`${CLAUSE_START}${FILLER}${PATHS} (?:(?:must|should|may)(?: not|n't| never) (?:change|be (?:touched|changed|modified|edited))|(?:must |should )?(?:stays?|remains?) ${UNCHANGED}|(?:is|are) off[ -]limit\
s)(?:$|[.!,;(]| \\(| at all)`,`${PATHS} ?(?:\u30D5\u30A1\u30A4\u30EB|\u914D\u4E0B|\u4EE5\u4E0B)?(?:\u306F|\u3092|\u306B\u306F)(?:\u7D76\u5BFE\u306B?|\u4E00\u5207)?(?:(?:\u5909\u66F4|\u7DE8\u96C6|\u4FEE\u6B63)(?:\u3057\u306A\u3044(?:\u3067|\u3053\u3068)|\u7981\u6B62|\u305B\u305A)|\u89E6\u3089\u306A\u3044\u3067|\u89E6\u3089\u305A)`,
`(?:\u4E0D\u8981|\u4E0D\u5F97|\u8BF7\u52FF|\u7981\u6B62|\u522B)(?:\u4FEE\u6539|\u6539\u52A8|\u66F4\u6539|\u6539|\u52A8|\u78B0) ?${PATHS}(?! ?[\u7684\u4E2D\u91CC])`,`${PATHS} ?(?:\uD30C\uC77C)?[\uC740\uB294\uC744\uB97C]? (?:\uC218\uC815\uD558|\uBCC0\uACBD\uD558\
|\uAC74\uB4DC\uB9AC)\uC9C0 ?[\uB9C8\uB9D0]`,`${PATHS} (?:bitte |darf )?nicht (?:\xE4ndern|anfassen|bearbeiten|(?:ge|ver)\xE4ndert werden)`,`${CLAUSE_START}(?:merci de |por favor |\u043F\u043E\u0436\u0430\u043B\u0443\u0439\u0441\u0442\u0430 )?(?:ne pa\
s (?:modifier|toucher)|ne (?:modifiez?|touchez?) pas|n[o\xE3]o? (?:toques?|tocar|modifiques?|modificar|cambies|alterar|altere|mexa)|non (?:modificare|toccare)|\u043D\u0435 (?:\u0442\u0440\u043E\u0433\u0430|\u043C\u0435\u043D\u044F|\u0438\u0437\u043C\u0435\u043D\u044F)(?:\u0439|\u0439\u0442\u0435|\u0442\u044C))(?: (?:\
\xE0|a|le|el|o|il|em|fichier|archivo|arquivo|file|\u0444\u0430\u0439\u043B)){0,3} ${PATHS}`].map(source=>new RegExp(source,"dgi")),CONSTRAINT=new RegExp(`\\b(?:${NEGATED_EDIT}|without ${VERB} )${OBJECT}`,
"dgi"),EXCEPTION=/^,? (?:except|other than|apart from) .*/i,IMPERATIVE=new RegExp(`${CLAUSE_START}${NEGATED_EDIT}|(?:\u5909\u66F4|\u7DE8\u96C6|\u4FEE\u6B63)\u3057\u306A\u3044\u3067|(?:\u4E0D\u8981|\u8BF7\u52FF)(?:\u4FEE\u6539|\u6539\u52A8)`,
"i");function maskPaths(sentence){return sentence.replace(WORD,word=>PATH2.test(word)?"\xA7".repeat(word.length):word)}function listPaths(text){return(text.slice(0,300).match(WORD)??[]).filter(word=>PATH2.
test(word)).map(word=>word.replaceAll("`",""))}function splitSentences(text){return text.replace(QUOTED_BLOCK,"").replace(/(?<![\w/*])\*\*([^*/\n][^*\n]{0,200})\*\*/g,"$1").replaceAll("\u2019","'").split(
SENTENCE_END).map(sentence=>sentence.replace(LINE_PREFIX,"").trim()).filter(sentence=>sentence.length<=2*300)}function findForbiddenPaths(sentence,patterns){let masked=maskPaths(sentence);return!masked.
includes("\xA7")||/\bunless\b/i.test(sentence)?[]:patterns.flatMap(pattern=>[...masked.matchAll(pattern)].map(({indices})=>{let[start,end]=indices?.groups?.paths??[];return sentence.slice(start,end)+(EXCEPTION.
exec(sentence.slice(end))?.[0]??"")}))}function parseProhibitions(text,constraints){let sentences=splitSentences(text),paths=[...sentences.flatMap(sentence=>findForbiddenPaths(sentence,PROHIBITIONS)),
...constraints.flatMap(splitSentences).flatMap(sentence=>findForbiddenPaths(sentence,[CONSTRAINT]))],isUnenforced=sentence=>IMPERATIVE.test(sentence)&&!/[:：]$/.test(sentence)&&!constraints.some(constraint=>constraint.
includes(sentence))&&findForbiddenPaths(sentence,PROHIBITIONS).length===0;return{paths,sentences:sentences.filter(isUnenforced)}}var MAX_TITLE_CHARACTERS=72,UNANSWERED_FORM_FIELD=/^### .*\n\n_No response_(?:\n+|$)/gm,CAPTIONED_LIST=/^(?:#+ (.{1,80})|\*\*(.{1,80})\*\*[:：]?|(.{1,80})[:：])\n\n?((?:[-*+] .*\n?)+)/gm,LITERAL_FIELDS=[
"forbidden_changes","allowed_changes","bug_repro"],CHECKBOX_OR_BLANK=/^(?:[-*+] \[[ x]\] |$)/i,DISTINCTIVE_FIELDS=["task_type","forbidden_changes","allowed_changes","coverage_target","project_root","a\
utonomy"];function parseRequest(markdown,issue={}){let body=validateMarkdown(markdown),allSections=splitSections(body),sections=allSections.filter(section=>section.body!==""),strict=allSections.some(({
name})=>name&&!name.common&&DISTINCTIVE_FIELDS.includes(name.field)),getFieldBody=field=>filterSections(sections,field).map(section=>section.body).join(`

`),getFieldItems=field=>filterSections(sections,field).flatMap(section=>parseListItems(section.body)),issueTitle=getVisibleText(issue.title??"").trim(),{title,goal}=readGoal(allSections,issueTitle),commands=parseCommands(
sections,strict),text=[issueTitle&&`# ${issueTitle}`,body.replace(UNANSWERED_FORM_FIELD,"").trim()].filter(Boolean).join(`

`),proseSections=sections.filter(({name})=>!LITERAL_FIELDS.includes(name?.field)),constraints=getFieldItems("constraints"),prose=[issueTitle,...proseSections.flatMap(({name,label,body:body2})=>name?body2:
[label,body2])],prohibitions=parseProhibitions(prose.join(`

`),constraints),forbiddenChanges=[...getFieldItems("forbidden_changes"),...prohibitions.paths].map(unwrapPath);return{text,title,goal,success_criteria:getFieldItems("success_criteria"),constraints:[...constraints,
...prohibitions.sentences],forbidden_changes:[...new Set(forbiddenChanges)],allowed_changes:getFieldItems("allowed_changes").map(unwrapPath),...readTaskType(sections,issue.labels??[],unwrapBlockquote(
getFieldBody("bug_repro")),text),project_root:parseSetting(sections,"project_root",PATH)??null,language:parseSetting(sections,"language",LANGUAGE,()=>strict)??null,commands,unused_commands:listUnusedCommands(
proseSections,commands),unparsed_sections:listUnparsedSections(proseSections,goal,commands),coverage_target:parseSetting(sections,"coverage_target",COVERAGE,value=>/^-?[\d.]+ ?%?$/.test(value))??null,
weights:parseWeights(getFieldBody("weights"),strict),stories:parseStories(getFieldBody("stories")),loop_config:omitUndefined({autonomy:parseSetting(sections,"autonomy",AUTONOMY),execution_style:parseSetting(
sections,"execution_style",EXECUTION_STYLE),max_iterations:parseSetting(sections,"max_iterations",MAX_ITERATIONS)}),skill:omitUndefined({path:parseSetting(sections,"skill_path",PATH),eval_suite:parseSetting(
sections,"eval_suite",PATH)})}}function listUnparsedSections(sections,goal,commands){let isUnparsed=({name,label,body})=>name?.field==="commands"?Object.keys(commands).length===0:!name&&label!==""&&body.
trim()!==goal;return sections.flatMap(section=>isUnparsed(section)?{heading:section.label,paths:listItemPaths(section.body)}:[...`${section.name?"":`# ${section.label}
`}${section.body}`.matchAll(CAPTIONED_LIST)].map(([,heading,bold,caption,list=""])=>({heading:heading??bold??caption??"",paths:listItemPaths(list)})).filter(({paths})=>paths.length>0))}function listItemPaths(list){
return parseListItems(list).flatMap(item=>{let paths=listPaths(item);return paths[0]&&item.replace(/^`/,"").startsWith(paths[0])?paths:[]})}function validateMarkdown(markdown){if(markdown.length>MAX_REQUEST_CHARACTERS)
throw new InputError(t`Can you shorten the request? It has ${markdown.length} characters and the limit is ${MAX_REQUEST_CHARACTERS}. Put long logs in a file in the repository.`);if(markdown.includes("\
\0"))throw new InputError(t`Can you save the request as UTF-8? It is UTF-16, or not text.`);return getVisibleText(markdown).replace(/^\s*\n/,"")}function filterSections(sections,field){return sections.
filter(section=>section.name?.field===field)}function parseSetting(sections,field,{read,expected},isIntended=()=>!1){let answers=filterSections(sections,field).flatMap(({name,body})=>extractAnswers(body).
map(answer=>({answer,value:read(answer),own:!name?.common}))),invalid=answers.find(({answer,value,own:own2})=>value===void 0&&(own2||isIntended(answer)));if(invalid)throw createInvalidValueError(field,
invalid.answer,expected);let own=answers.filter(entry=>entry.own);if(new Set(own.map(({value})=>value)).size>1)throw createInvalidValueError(field,own.map(({answer})=>answer).join(" and "),t`only one of them`);
return(own[0]??answers.find(({value})=>value!==void 0))?.value}function readGoal(sections,issueTitle){let nonEmptySections=sections.filter(section=>section.body!==""),first=sections.find(section=>section.
label!==""||section.body!==""),heading=first&&!first.name?first.label:"",title=issueTitle||(filterSections(nonEmptySections,"title")[0]?.body??heading),goals=filterSections(nonEmptySections,"goal"),candidates=nonEmptySections.
filter(({name})=>!name||name.field==="goal"),prose=candidates.find(({body})=>!body.split(`
`).every(line=>CHECKBOX_OR_BLANK.test(line))),goalSection=goals.find(({name})=>!name?.common)??prose??candidates[0],goal=unwrapBlockquote(goalSection?.body.trim()??"")||title||nonEmptySections.find(({
name})=>name?.common||name?.field==="bug_repro")?.body;if(!goal)throw new InputError(t`What is the goal? The request names none; describe the change in a sentence or two.`);return{title:title||truncateTitle(
parseListItems(goal)[0]??goal),goal}}function truncateTitle(line){let singleLine=collapseWhitespace(line),title=truncateChars(singleLine,MAX_TITLE_CHARACTERS);return title===singleLine?title:title.replace(
/ \S{0,20}…$/,"\u2026")}function readTaskType(sections,labels,repro,text){let declaredType=parseSetting(sections,"task_type",TASK_TYPE),labelTypes=labels.map(label=>TASK_TYPE.read(label.replace(/^(?:type|kind|c|t)\s*[:/-]+/i,
""))),type=declaredType??(labelTypes.includes("bugfix")?"bugfix":labelTypes.find(Boolean))??"feature";if(repro||type!=="bugfix")return{task_type:type,bug_repro:repro||null};if(filterSections(sections,
"task_type").some(({name,body})=>name?.common?/bugfix/i.test(body):declaredType))throw new InputError(t`How can the bug be reproduced? A bugfix needs bug_repro; add a "Bug reproduction" section.`);return{
task_type:type,bug_repro:text}}function unwrapBlockquote(body){return body.split(`
`).every(line=>line.startsWith(">"))?body.replace(/^> ?/gm,""):body}function unwrapPath(entry){return/^`([^`]+)`$/.exec(entry)?.[1]??entry}function omitUndefined(record){return Object.fromEntries(Object.
entries(record).filter(([,value])=>value!==void 0))}export{TASK_TYPES,DEFAULT_WEIGHTS,splitSections,createInvalidValueError,extractAnswers,parseRequest};
