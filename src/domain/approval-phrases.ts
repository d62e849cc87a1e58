const APPROVAL_PHRASE =
  /\b(?:y|yes|yep|yeah|sure|ok(?:ay)?|lgtm|sgtm|approv(?:ed?|ing)|accepted|confirmed|agreed|go(?: ahead| for it| on)?|proceed|continue|shipit|(?:ship|do|push|apply|merge) (?:it|that|this)|(?:looks|sounds|all) (?:good|fine|great|right|ok(?:ay)?|safe|correct)|good to go|fine|no (?:problem|objections?))\b|\+1|\br\+|👍|👌|✅|承認|許可|了解|大丈夫|問題(?:ありません|ない|なし)|進めて|続けて|はい|(?:いい|良い|よい)(?:です|と思います)|どうぞ|お願い(?:いた)?します|批准|同意|通[过過]|可以|[没沒]有?[问問][题題]|[继繼][续續]|好的?/gu;
/** Words that add no condition to an approval. */
const FILLER =
  /@[\w./-]+|\b(?:please|thanks?|you|i|it|this|that|is|to me|by me|and|with|the|patch|changes?|diff|plan|migration|agent|(?:to )?(?:merge|push|apply)|reviewed|expected|intended|intentional|safe|very much|(?:nice|good|great) (?:work|job))\b|:(?:rocket|tada):|[🚀🎉🙏🙂😀😄]|['’]s\b|ありがとう(?:ございます)?|よろしく|ください|下さい|(?:いた)?しま(?:す|した)|です|これで|この(?:まま|内容で|変更で)|[でねよ]|看起来|[谢謝]{2}|[请請我已吧了]|[\s,.!:;~、。，！/*_`-]|\p{Emoji_Modifier}|\ufe0f/gu;

/** Whether all of `text` approves, in English, Japanese or Chinese. A condition, a negation or a question does not. */
export function isApprovalPhrase(text: string): boolean {
  const normalizedText = text.normalize('NFKC').toLowerCase();
  const remainder = normalizedText.replace(APPROVAL_PHRASE, ' ');
  return remainder !== normalizedText && remainder.replace(FILLER, '') === '';
}
