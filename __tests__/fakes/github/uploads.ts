import { randomUUID } from 'node:crypto';

const ATTACHMENT = /https?:\/\/[^\s"')]+\/user-attachments\/assets\/([\w-]+)/g;

/** Stores bytes where a signed link reaches them, as GitHub does with logs and attachments. */
export function createSignedDownload(serverState, name, bytes) {
  serverState.uploads.set(name, bytes);
  return `${serverState.serverUrl}/storage/${name}?jwt=signed&expires=300`;
}

/** Returns the link that GitHub's editor inserts into a comment. */
export function storeUpload(serverState, bytes) {
  const id = randomUUID();
  createSignedDownload(serverState, `1-${id}.png`, bytes);
  return `${serverState.serverUrl}/user-attachments/assets/${id}`;
}

/** Renders only the `<img>` elements. */
export function renderUploads(serverState, body) {
  const images = [...body.matchAll(ATTACHMENT)].map(
    ([, id]) => `${serverState.serverUrl}/storage/1-${id}.png?jwt=signed&amp;expires=300`,
  );
  return images.map((link) => `<p><a href="${link}"><img src="${link}" alt="image"></a></p>`).join('\n');
}

/** The real storage is a separate host, which rejects a request that carries a GitHub token. */
export function serveUpload(serverState, { url, headers }) {
  const [, attachment] = /^\/user-attachments\/assets\/(.+)/.exec(url.pathname) ?? [];
  if (attachment) {
    return serverState.private
      ? { status: 404 }
      : { status: 302, headers: { location: `/storage/1-${attachment}.png?jwt=signed&expires=300` } };
  }
  if (headers.authorization || url.search !== '?jwt=signed&expires=300') return { status: 403 };
  const bytes = serverState.uploads.get(url.pathname.replace('/storage/', ''));
  return bytes ? { status: 200, body: bytes } : { status: 404 };
}
