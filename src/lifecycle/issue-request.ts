import { memoizeText } from '../async/memoize.js';
import type { TaskRequest } from '../domain/request.js';
import { parseRequest } from '../request/parser.js';

type ParserArguments = Parameters<typeof parseRequest>;

const parseSerializedRequest = memoizeText((json) => parseRequest(...(JSON.parse(json) as ParserArguments)));

/** A memoized `parseRequest`, because each step and each edit of the progress comment reads the same issue. */
export function parseIssueRequest(...parserArguments: Required<ParserArguments>): TaskRequest {
  return parseSerializedRequest(JSON.stringify(parserArguments));
}
