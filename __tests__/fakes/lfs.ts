const LFS_PATH = /\.git\/info\/lfs\/objects\/(batch|[0-9a-f]{64})$/;

/** Routes the Git LFS batch API and its basic transfers. `objects` maps each oid to its content. */
export function routeLfs(objects, serverUrl, { method, url, body }) {
  const [, target] = LFS_PATH.exec(url.pathname) ?? [];
  if (!target) return null;

  function describeObject(operation, { oid, size }) {
    const action = { href: `${serverUrl}${url.pathname.replace(/batch$/, oid)}` };
    if (operation === 'upload') return { oid, size, ...(!objects.has(oid) && { actions: { upload: action } }) };
    if (objects.has(oid)) return { oid, size, actions: { download: action } };
    return { oid, size, error: { code: 404, message: 'Object does not exist on the server' } };
  }

  async function handle() {
    if (target === 'batch') {
      const { operation, objects: requested } = JSON.parse(body);
      return {
        status: 200,
        headers: { 'content-type': 'application/vnd.git-lfs+json' },
        body: JSON.stringify({ objects: requested.map((object) => describeObject(operation, object)) }),
      };
    }
    if (method === 'PUT') objects.set(target, body);
    const headers = { 'content-type': 'application/octet-stream' };
    return { status: 200, headers, body: method === 'PUT' ? '' : objects.get(target) };
  }

  return { name: `lfs ${target === 'batch' ? 'batch' : method}`, write: method === 'PUT', git: true, handle };
}
