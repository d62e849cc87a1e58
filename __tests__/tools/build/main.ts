/** Builds the bundle into `dist/`, or into the directory given as the argument. */

import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, relative } from 'node:path';
import { build } from 'esbuild';
import { computeSourceHash, SOURCE_HASH_PATH } from '../../support/source-hash.js';
import { assertNamedExports, namedExportsPlugin } from './commonjs-exports.js';
import { formatLicenses } from './licenses.js';
import { createSettingsSchema } from './settings-schema.js';

const outputDirectory = process.argv[2] ?? 'dist';
const require = createRequire(import.meta.url);
const writeOutput = (name, content) => writeFileSync(join(outputDirectory, name), `${content}\n`);

rmSync(outputDirectory, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { index: 'src/main.ts' },
  outdir: outputDirectory,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Unused code can be removed only from ES modules.
  mainFields: ['module', 'main'],
  // Identifiers are kept and lines are short, so that a stack trace stays readable.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'none',
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  define: { __dirname: 'import.meta.dirname' },
  plugins: [namedExportsPlugin],
  metafile: true,
  logLevel: 'warning',
});
assertNamedExports(metafile);

// The source finds its WebAssembly files through package.json's `imports`; the bundle's own package.json maps them to copies.
const assets = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).imports).map((name) => ({
  name,
  path: relative('.', require.resolve(name)),
}));
// editorconfig's parser reads this file from its `__dirname`.
const assetPaths = [...assets.map(({ path }) => path), 'node_modules/@one-ini/wasm/one_ini_bg.wasm'];
for (const path of assetPaths) copyFileSync(path, join(outputDirectory, basename(path)));
const imports = Object.fromEntries(assets.map(({ name, path }) => [name, `./${basename(path)}`]));
writeOutput('package.json', JSON.stringify({ type: 'module', imports }, null, 2));

const bundledPaths = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
writeOutput('licenses.txt', formatLicenses([...bundledPaths, ...assetPaths]));
writeOutput('agent.schema.json', JSON.stringify(createSettingsSchema(), null, 2));
writeOutput(basename(SOURCE_HASH_PATH), computeSourceHash());
