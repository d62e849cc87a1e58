import { readdirSync, readFileSync } from 'node:fs';
import { parseSync } from '@swc/core';
import { toTemplate } from '../../src/domain/fixed-text.js';

/** Calls whose arguments can be posted. The CLI, `doctor` and the chat clients only print or log theirs. */
const POSTING_CALL = /^(?:SetupError|createBlockedResult|createUnavailableRule|createWeakenedGateFinding)$/;
const POSTED_LIST = /^(?:unverified|mentions|handoffWarnings)$/;
const UNPOSTED_DIRECTORY = /^(?:cli|setup|notify|action)\//;

/** The template of each `t` and `tr` tag in src/, and the untagged prose that is passed to a posting call. */
export function scanFixedText() {
  const templates = new Set();
  const untaggedTexts = [];
  for (const path of readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'))) {
    const source = readFileSync(`src/${path}`, 'utf8');
    if (!/\btr?`|SetupError\(|createBlockedResult\(|createUnavailableRule\(|Finding\(|\.push\(/.test(source)) continue;
    visitNodes(parseSync(source, { syntax: 'typescript' }), (node) => {
      if (node.type === 'TaggedTemplateExpression' && /^tr?$/.test(node.tag.value)) {
        templates.add(getLiteralText(node.template));
      } else if (isPostingCall(node) && !UNPOSTED_DIRECTORY.test(path)) {
        const texts = (node.arguments ?? []).map(({ expression }) => getLiteralText(expression));
        untaggedTexts.push(...texts.filter((text) => /[a-z] [a-z]/i.test(text)).map((text) => `${path}: ${text}`));
      }
    });
  }
  return { templates: [...templates].filter((template) => /[a-z]/i.test(template)), untaggedTexts };
}

function isPostingCall({ callee }) {
  if (callee?.property?.value !== 'push') return POSTING_CALL.test(callee?.value);
  return POSTED_LIST.test(callee.object.property?.value ?? callee.object.value);
}

function getLiteralText(node) {
  if (node.type === 'TemplateLiteral') return toTemplate(node.quasis.map(({ cooked }) => cooked));
  return node.type === 'StringLiteral' ? node.value : '';
}

function visitNodes(node, visit) {
  if (node.type) visit(node);
  for (const key in node)
    if (key !== 'span' && node[key] && typeof node[key] === 'object') visitNodes(node[key], visit);
}
