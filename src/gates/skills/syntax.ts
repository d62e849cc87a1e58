import { posix } from 'node:path';
import { walkTokens } from 'marked';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { describeZodIssue, getErrorMessage } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { parseTokens } from '../../text/markdown.js';

const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;
const SKILL_NAME = /^[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$/u;
const BUNDLED_FILE_LINK = /^(?:\.\/)?(?:scripts|references|assets)\/[^#?]+/;

const frontMatterSchema = z.looseObject({
  name: z.string().max(64).regex(SKILL_NAME, { error: t`use lower-case letters and digits, joined by single hyphens` }),
  description: z.string().trim().min(1).max(1024),
  license: z.string().optional(),
  compatibility: z.string().min(1).max(500).optional(),
  metadata: z.record(z.string(), z.string()).optional(),
  'allowed-tools': z.union([z.string(), z.array(z.string())]).optional(),
});

/** Keys that hosts add to the format. */
const HOST_KEYS = [
  'disable-model-invocation',
  'user-invocable',
  'argument-hint',
  'arguments',
  'when_to_use',
  'model',
  'effort',
  'context',
  'agent',
  'hooks',
  'paths',
  'shell',
];

export function listFrontMatterKeys(text: string): string[] {
  return FRONT_MATTER.exec(text)?.[1]?.match(/^[\w-]+(?=:)/gm) ?? [];
}

/**
 * Validates `text`, the `SKILL.md` in `directory`, against the Agent Skills format. `files` lists the repository.
 * An unknown key is accepted only if it is in `baseKeys`.
 */
export function validateSkill(directory: string, text: string, files: string[], baseKeys: string[] = []): string[] {
  const [frontMatter, yaml] = FRONT_MATTER.exec(text) ?? [];
  if (frontMatter === undefined || yaml === undefined)
    return [t`it must start with YAML front matter between two --- lines`];
  let fields: unknown;
  try {
    fields = parseYaml(yaml, { logLevel: 'error' });
  } catch (error) {
    return [t`its front matter is not YAML: ${getErrorMessage(error).split('\n')[0]}`];
  }

  const { data, error } = frontMatterSchema.safeParse(fields);
  const problems = error?.issues.map(describeZodIssue) ?? [];
  const knownKeys = [...Object.keys(frontMatterSchema.shape), ...HOST_KEYS, ...baseKeys];
  for (const key of listFrontMatterKeys(text)) if (!knownKeys.includes(key)) problems.push(t`${key}: unknown key`);
  // A skill in the repository root gets its directory name only when it is installed.
  if (data && directory !== '.' && data.name.normalize('NFKC') !== posix.basename(directory).normalize('NFKC')) {
    problems.push(t`name: must match its directory name, ${posix.basename(directory)}`);
  }
  const body = text.slice(frontMatter.length);
  if (body.trim() === '') problems.push(t`it has no instructions after the front matter`);
  void walkTokens(parseTokens(body), (token) => {
    const target = token.type === 'link' ? BUNDLED_FILE_LINK.exec(token.href)?.[0] : undefined;
    const path = target && posix.join(directory, target.replaceAll('%20', ' '), '.');
    if (path && !files.some((file) => file === path || file.startsWith(`${path}/`)))
      problems.push(t`it links to ${target}, which is missing`);
  });
  return problems;
}
