import { unescape as decode } from 'node:querystring';
import type { Issue } from '../../../domain/forge-entities.js';
import { getVisibleText } from '../../../text/visible-text.js';
import { collectAttachments, readAttachment } from '../../attachments.js';
import type { Forge } from '../../forge.js';
import type { GitLabApi } from '../api.js';
import type { GitLabProject } from '../project.js';

/** Captures only the upload's secret and file name. They are requested from this project, whatever the link's host. */
const UPLOADED_IMAGE = /\/uploads\/([\da-f]{32})\/([^\s/\\()<>"'?#]{1,255}\.(?:png|jpe?g|gif|webp))(?![\w/])/gi;

export async function downloadAttachments(
  api: GitLabApi,
  project: GitLabProject,
  issue: Issue,
): ReturnType<Forge['downloadAttachments']> {
  const links = [issue, ...issue.comments].flatMap(({ body }) => [...getVisibleText(body).matchAll(UPLOADED_IMAGE)]);
  const paths = new Set(links.map(([, secret, name = '']) => `uploads/${secret}/${encodeURIComponent(decode(name))}`));
  const prefix = `${api.endpoint.serverUrl}/-/project/${project.id}/`;
  return collectAttachments(
    [...paths].map((path) => prefix + path),
    (url) => api.download(url.slice(prefix.length), readAttachment),
  );
}
