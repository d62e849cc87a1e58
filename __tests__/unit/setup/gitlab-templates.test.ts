import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { configSchema } from '../../../src/domain/config.js';
import { createGitLabTemplates } from '../../../src/setup/gitlab/templates.js';
import { selectModelAccess } from '../../../src/setup/model-access.js';

test.each([
  ['bedrock:global.anthropic.claude-sonnet-5-6', 'AWS_ROLE_ARN', { AGENT_ID_TOKEN: { aud: '$AGENT_ID_AUDIENCE' } }],
  ['anthropic:claude-sonnet-5-6', 'ANTHROPIC_API_KEY', undefined],
])(
  'the GitLab pipeline for %s asks for %s, and only a keyless agent job gets an ID token',
  async (model, variable, idTokens) => {
    const { files, steps } = await createGitLabTemplates(
      { serverUrl: 'https://gitlab.example', path: 'acme/widgets' },
      {
        readFile: () => Promise.reject(new Error('ENOENT')),
        readExample: (name) => readFile(`workflows-examples/${name}`, 'utf8'),
        modelAccess: selectModelAccess(configSchema.parse({ model }), {}, false),
        toolchains: [],
        form: [],
      },
    );
    const pipeline = parse(files[0].text);
    expect([pipeline.agent.id_tokens, pipeline['wake-agent'].id_tokens]).toEqual([idTokens, undefined]);
    expect(steps.join()).toContain(variable);
    expect(steps.join().includes('AGENT_ID_AUDIENCE')).toBe(idTokens !== undefined);
  },
);
