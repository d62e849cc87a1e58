/**
 * esbuild gives a dynamically imported CommonJS package a default export only, while Node also gives it named exports.
 * The plugin puts an ES module in between, which exports each name.
 */

import { createRequire } from 'node:module';
import { join } from 'node:path';

const PACKAGES = ['editorconfig', 'https-proxy-agent', 'undici', 'yaml'];

export const namedExportsPlugin = {
  name: 'named-exports',
  setup(builder) {
    builder.onResolve({ filter: new RegExp(`^(${PACKAGES.join('|')})$`) }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path, namespace: 'named-exports', pluginData: resolveDir } : undefined,
    );
    builder.onLoad({ filter: /./, namespace: 'named-exports' }, ({ path, pluginData: resolveDir }) => {
      const names = Object.keys(createRequire(join(resolveDir, 'index.js'))(path));
      return { contents: `export { ${names.join(', ')} } from '${path}';`, resolveDir };
    });
  },
};

export function assertNamedExports({ inputs }) {
  for (const [importer, { imports }] of Object.entries(inputs)) {
    const found = imports.find(({ kind, path }) => kind === 'dynamic-import' && inputs[path]?.format === 'cjs');
    if (found)
      throw new Error(`${importer} imports the CommonJS module ${found.original} dynamically. Add it to PACKAGES.`);
  }
}
