import { getErrorMessage } from '../../domain/errors.js';
import type { GitClient } from '../../git/client.js';
import { readRequestSource } from '../local-run/request-source.js';
import { printNote } from '../terminal.js';
import type { EvalCase } from './cases.js';

const LINKED_ISSUE = /\b(?:clos(?:e[sd]?)|fix(?:e[sd])?|resolve[sd]?):?\s+(#\d{1,9})\b/i;
const MERGE_LINE = /^(?:Merge (?:pull request|branch|remote-tracking branch) |See merge request ).*$/gm;
const TRAILER = /^(?:[\w-]+-by|Change-Id|PR-URL):.*$/gim;
const PULL_NUMBER_SUFFIX = / \([#!]\d+\)$/;

/** A request whose title is the first line of `message`, without merge lines, trailers and the pull request's number. */
export function toRequestMarkdown(message: string): string {
  const [title = '', ...bodyLines] = message.replace(MERGE_LINE, '').replace(TRAILER, '').trim().split('\n');
  return `# ${title.trim().replace(PULL_NUMBER_SUFFIX, '')}\n\n${bodyLines.join('\n').trim()}\n`;
}

/** The linked issue's title and body, or else the commit messages. Comments are omitted: they may contain the fix. */
export async function readCaseRequest(git: GitClient, evalCase: EvalCase, readsIssue: boolean): Promise<string> {
  // For a merge, the range includes the merged commits.
  const logArgs = ['log', '--no-show-signature', '--topo-order', '--max-count=20', '--format=%B'];
  const message = await git.run([...logArgs, `${evalCase.parent}..${evalCase.commit}`, '--']);
  const reference = readsIssue ? LINKED_ISSUE.exec(message)?.[1] : undefined;
  try {
    const source = reference ? await readRequestSource(reference, git.dir) : undefined;
    if (source?.issue) return `# ${source.issue.title}\n\n${source.markdown}\n`;
  } catch (error) {
    printNote(`Note: the commit message replaces issue ${reference}, which cannot be read: ${getErrorMessage(error)}`);
  }
  return toRequestMarkdown(message);
}
