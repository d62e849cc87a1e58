import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { memoizeAsync, memoizeOnce } from '../async/memoize.js';

type Grammar = 'ts' | 'js' | 'python' | 'go' | 'rust' | 'java';

/** `imports` in package.json maps each name to its WebAssembly file. */
function resolveWasmPath(name: Grammar | 'runtime'): string {
  return createRequire(import.meta.url).resolve(`#tree-sitter/${name}`);
}

const loadLibrary = memoizeOnce(async () => {
  const library = await import('web-tree-sitter');
  await library.Parser.init({ locateFile: () => resolveWasmPath('runtime') });
  return library;
});

export const loadParser = memoizeAsync(async (grammar: Grammar) => {
  const { Language, Parser } = await loadLibrary();
  return new Parser().setLanguage(await Language.load(await readFile(resolveWasmPath(grammar))));
});
