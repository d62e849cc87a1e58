import * as z from 'zod';
import type { Issue } from '../../../domain/forge-entities.js';
import { collectAttachments, MAX_ATTACHMENTS, readAttachment } from '../../attachments.js';
import type { Forge } from '../../forge.js';
import { extractProseWords } from '../../references.js';
import type { GitHubApi } from '../api.js';
import type { GitHubEndpoint } from '../endpoint.js';
import type { GraphqlError } from '../errors.js';
import { createNodesSchema } from '../pagination.js';

const MAX_REDIRECTS = 3;

const UPLOAD_PATH = /^\/(?:user-attachments\/assets|[\w.-]+\/[\w.-]+\/assets\/\d+|storage(?:\/[\w.-]+)*)\/[\w.-]+$/;
const UPLOAD_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const IMAGE_SOURCE = / src="([^"]+)"/g;
const UPLOAD_ORIGINS = [
  'https://user-images.githubusercontent.com',
  'https://private-user-images.githubusercontent.com',
  'https://github-production-user-asset-6210df.s3.amazonaws.com',
];

const BODY_HTML_QUERY = 'query Rendered($ids: [ID!]!) { nodes(ids: $ids) { ... on Comment { bodyHTML } } }';
const bodyHtmlSchema = z.object({ nodes: createNodesSchema(z.object({ bodyHTML: z.string() })) });

/** Issue text is untrusted, so only URLs of GitHub's upload storage are requested. */
function isUpload(link: string, endpoint: GitHubEndpoint): boolean {
  const url = URL.parse(link);
  if (!url || url.username) return false;
  const server = new URL(endpoint.serverUrl);
  if (url.origin === server.origin) return UPLOAD_PATH.test(url.pathname);
  return server.host === 'github.com'
    ? UPLOAD_ORIGINS.includes(url.origin)
    : url.origin === `https://media.${server.host}`;
}

export async function downloadAttachments(api: GitHubApi, issue: Issue): ReturnType<Forge['downloadAttachments']> {
  const nodeIdsByUrl = new Map<string, string>();
  for (const { id, body } of [issue, ...issue.comments]) {
    for (const link of extractProseWords(body).filter((word) => isUpload(word, api.endpoint)))
      nodeIdsByUrl.set(link, id);
  }
  const uploads = [...nodeIdsByUrl].slice(0, MAX_ATTACHMENTS);
  const signedUrls = uploads.length > 0 ? await listSignedUrls(api, [...new Set(uploads.map(([, id]) => id))]) : [];
  return collectAttachments([...nodeIdsByUrl.keys()], (url) => {
    const uploadId = UPLOAD_ID.exec(url)?.[0];
    return fetchUpload(api, signedUrls.find((link) => uploadId && link.includes(uploadId)) ?? url);
  });
}

/** In a private repository, an upload is readable only through the short-lived signed URL in `bodyHTML`. */
async function listSignedUrls(api: GitHubApi, ids: string[]): Promise<string[]> {
  const isIgnorable = ({ type }: GraphqlError): boolean => type === 'NOT_FOUND';
  const { nodes } = await api.graphql(BODY_HTML_QUERY, { ids }, bodyHtmlSchema, {
    requiredPermission: 'issues: write',
    isIgnorable,
  });
  return nodes
    .flatMap(({ bodyHTML }) => [...bodyHTML.matchAll(IMAGE_SOURCE)])
    .map(([, link = '']) => link.replaceAll('&amp;', '&'))
    .filter((link) => isUpload(link, api.endpoint));
}

/** Returns the content, or the failure reason as a string. */
async function fetchUpload(api: GitHubApi, link: string, redirectCount = 0): Promise<Uint8Array | string> {
  const response = await api.download(link);
  if (response.ok) return readAttachment(response);
  await response.body?.cancel();
  const location = response.headers.get('location');
  if (!location) return `the download failed with status ${response.status}`;
  const redirectUrl = new URL(location, link).href;
  if (redirectCount === MAX_REDIRECTS || !isUpload(redirectUrl, api.endpoint))
    return "it leads away from GitHub's storage";
  return fetchUpload(api, redirectUrl, redirectCount + 1);
}
