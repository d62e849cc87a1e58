// The clouds' addresses, authentication and errors around the vendors' wire formats.
import { anthropic } from './anthropic.js';
import { encodeFrame, verifySignature } from './aws.js';
import { gemini } from './gemini.js';
import { AWS_REGION, GOOGLE_PROJECT } from './identity.js';
import { responses } from './responses.js';
import { assertValidRequest, readBearer, type WireFormat } from './wire-format.js';

const BEDROCK_ERRORS = {
  overloaded: [503, 'Bedrock is overloaded and unable to process your request.'],
  rate_limit: [429, 'Too many tokens, please wait before trying again.'],
  bad_key: [403, 'The security token included in the request is invalid.'],
  unknown_model: [400, 'The provided model identifier is invalid.'],
  overflow: [400, 'Input is too long for requested model.'],
  invalid: [400, 'Malformed input request.'],
};
const GOOGLE_ERRORS = {
  bad_key: [401, 'UNAUTHENTICATED', 'Request had invalid authentication credentials.'],
  unknown_model: [404, 'NOT_FOUND', 'Publisher Model was not found or your project does not have access to it.'],
  rate_limit: [429, 'RESOURCE_EXHAUSTED', 'Resource exhausted. Please try again later.'],
};
const AZURE_ERRORS = {
  bad_key: [401, '401', 'Access denied due to invalid subscription key or wrong API endpoint.'],
  unknown_model: [404, 'DeploymentNotFound', 'The API deployment for this resource does not exist.'],
  rate_limit: [429, 'RateLimitReached', 'Requests have exceeded the token rate limit of your pricing tier.'],
};

/** The cloud's own error for the kinds in `errors`, and the vendor's for the rest. */
const overrideErrors = (wire, errors, createFields) => (kind, message) => {
  if (!errors[kind]) return wire.error(kind, message);
  const [status, code, text] = errors[kind];
  return [status, { error: { ...createFields(status, code), message: text } }];
};
const createGoogleFields = (code, status) => ({ code, status });
const createAzureFields = (_, code) => ({ code });
const createVertexPath = (publisher, method) =>
  new RegExp(`^/v1/projects/${GOOGLE_PROJECT}/locations/[\\w-]+/publishers/${publisher}/models/([^:]+):${method}$`);
const acceptGoogleToken = (headers, isValid) => !('x-goog-api-key' in headers) && isValid(readBearer(headers));

/** Bedrock and Vertex take the model in the path and the API version in the body. */
function createPathModelWire(path: RegExp, listVersions: (model: string) => string[]) {
  return {
    ...anthropic,
    path,
    read({ anthropic_version, ...body }, url, headers) {
      const model = decodeURIComponent(path.exec(url)?.[1] ?? '');
      assertValidRequest(!body.model && !body.cache_control, 'Extra inputs are not permitted.');
      assertValidRequest(listVersions(model).includes(anthropic_version), `Invalid API version: ${anthropic_version}`);
      return anthropic.read({ ...body, model }, url, headers);
    },
    reply: (reply, body, request) => anthropic.reply(reply, { ...body, model: request.model }, request),
  };
}

const bedrock: WireFormat = {
  ...createPathModelWire(/^\/model\/([^/]+)\/invoke-with-response-stream$/, (model) =>
    /-4-[0-6]/.test(model) ? ['bedrock-2023-05-31'] : ['bedrock-2023-05-31', '2026-10-21'],
  ),
  provider: 'bedrock',
  accepts: (headers, isValid, request) => isValid(readBearer(headers)) || verifySignature(headers, request, AWS_REGION),
  stream: {
    contentType: 'application/vnd.amazon.eventstream',
    encodeEvent(event) {
      const data = event.slice(event.indexOf('data: ') + 'data: '.length).trim();
      const { error } = JSON.parse(data);
      if (error)
        return encodeFrame({ ':message-type': 'exception', ':exception-type': error.type }, { message: error.message });
      return encodeFrame(
        { ':message-type': 'event', ':event-type': 'chunk' },
        { bytes: Buffer.from(data).toString('base64') },
      );
    },
  },
  error: (kind, message) => [BEDROCK_ERRORS[kind][0], { message: message ?? BEDROCK_ERRORS[kind][1] }],
};

const vertexClaude: WireFormat = {
  ...createPathModelWire(createVertexPath('anthropic', 'streamRawPredict'), () => ['vertex-2023-10-16', '2026-10-21']),
  provider: 'vertex',
  accepts: acceptGoogleToken,
  error: overrideErrors(anthropic, GOOGLE_ERRORS, createGoogleFields),
};

const vertexGemini: WireFormat = {
  ...gemini,
  provider: 'vertex',
  path: createVertexPath('google', 'streamGenerateContent\\?alt=sse'),
  accepts: acceptGoogleToken,
  error: overrideErrors(gemini, GOOGLE_ERRORS, createGoogleFields),
};

const foundry: WireFormat = {
  ...anthropic,
  provider: 'foundry',
  path: /^\/anthropic\/v1\/messages$/,
  error: overrideErrors(anthropic, AZURE_ERRORS, createAzureFields),
};

const azure: WireFormat = {
  ...responses,
  provider: 'azure',
  path: /^\/openai\/v1\/responses$/,
  accepts: (headers, isValid) => isValid(headers['api-key'] ?? readBearer(headers)),
  error: overrideErrors(responses, AZURE_ERRORS, createAzureFields),
};

export const CLOUD_WIRES = [bedrock, vertexClaude, vertexGemini, foundry, azure];
