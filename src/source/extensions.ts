import { getLanguage } from './file-types.js';

const OTHER_SOURCE_EXTENSION =
  /\.(?:astro|pyx|rb|kts|scala|groovy|clj[sc]?|cs|fs|vb|swift|mm?|dart|php|[ch](?:c|h|pp|xx)?|cu|zig|nim|exs?|erl|hs|mli?|lua|p[lm]|r|jl|(?:ba)?sh|ps1|sol)$/i;

/** Whether `path` is written in a programming language, with or without a grammar in `parseSource`. */
export function isSourceFile(path: string): boolean {
  return getLanguage(path) !== undefined || OTHER_SOURCE_EXTENSION.test(path);
}
