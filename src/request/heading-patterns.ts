import { type FieldMatch, findFieldByLabel, normalizeLabel } from './field-names.js';

// Each pattern matches a whole normalized label, so that a title such as "Do not edit drafts" is no field.
const NOUN =
  '(?:please|the|these|this|those|following|any|and|or|that|which|you|we|are|is|to|be|of|list|below|files?|paths?|folders?|director(?:y|ies)|dirs|code|modules?|areas?|things|what|changes?|edits?|scope|zones?)';
const EDIT_VERB = '(?:touch|chang|modif|edit|alter|delet)(?:e|y|ed|ied|ing|ying|ications?|e?s)?';
const NEGATION = '(?:(?:do|must|should|may|can|shall)?(?:not|never)|dont|mustnt|shouldnt|cant|no|avoid)';
const FROZEN =
  '(?:forbidden|prohibit(?:ed|ions)|disallowed|notallowed|protected|restricted|frozen|locked|readonly|immutable|offlimits?|outofbounds|handsoff|keepout|nogo|donts|untouchable|(?:leave|keep|(?:must|should)(?:stay|remain))NOUN*(?:alone|asis|intact|untouched|unchanged))';
const FOREIGN_NOUN =
  '(?:dateien|pfade|fichiers|archivos|arquivos|ficheros|файлы|파일|bitte|die|les|los|à|a|que|zu|di|da|file)';
const FORBIDDEN = new RegExp(
  `^(?:${[
    `NOUN*(?:${NEGATION}NOUN*${EDIT_VERB}(?:or${EDIT_VERB})?|${FROZEN})NOUN*`,
    `FOREIGN*(?:nicht(?:zu)?(?:ändern|verändern|anfassen|bearbeiten)|verbotene?(?:änderungen)?|tabu|nepas(?:modifier|toucher|changer)|(?:modifications)?interdit(?:e?s)?|n[oã]o?(?:tocar|modificar|cambiar|alterar|mexer)|(?:cambios|alterações)?proh?ibid[oa]s?|non(?:modificare|toccare)|(?:не|нельзя)(?:трогать|менять|изменять)|запрещ[её]н\\p{L}*|(?:수정|변경)(?:금지|불가)|금지사항)FOREIGN*`,
    '(?:変更|編集|修正|触)(?:禁止|しない|らない|れない|(?:して|って|れて)は(?:いけない|ならない))(?:で|こと|もの|の?ファイル|箇所)?',
    '(?:不要|不得|不能|不可|不许|不允许|请勿|禁止)(?:修改|改动|更改|变更|动|碰)(?:的?(?:文件|目录|内容))?',
  ].join('|')})$`
    .replaceAll('NOUN', NOUN)
    .replaceAll('FOREIGN', FOREIGN_NOUN),
  'u',
);
const COMMANDS =
  /^(?:(?:validation|verify|check|quality|ci|required)commands?|(?:commands|checks)(?:to(?:run|verify)|thatmustpass)|(?:verify|validate)with|prüfbefehle|commandesdevérification|comandosdeverifica(?:ción|ção)|командыпроверки|검증명령어?|確認コマンド|校验命令)$/;
/** Such a section may also describe manual steps. */
const VERIFICATION =
  /^(?:verif(?:y|ication)(?:steps)?|validation|howto(?:verify|validate|check)|checks|検証(?:方法)?|验证(?:方法|方式)?)$/;

/** Finds the field that `label` names, by an alias or by its wording. */
export function findField(label: string): FieldMatch | undefined {
  const known = findFieldByLabel(label);
  if (known || label.length > 60) return known;
  const normalized = normalizeLabel(label);
  if (FORBIDDEN.test(normalized)) return { field: 'forbidden_changes', common: false };
  if (COMMANDS.test(normalized)) return { field: 'commands', common: false };
  return VERIFICATION.test(normalized) ? { field: 'commands', common: true } : undefined;
}
