import * as z from 'zod';
import { memoizeAsync } from '../../../async/memoize.js';
import type { LinkedItem } from '../../../domain/context-snapshot.js';
import { type Issue, isSameLogin } from '../../../domain/forge-entities.js';
import { ignoreAccessError } from '../../client-error.js';
import { type Forge, formatFileDiff, type ItemTarget } from '../../forge.js';
import { collectLinkedItems } from '../../linked-items.js';
import type { ItemReference } from '../../references.js';
import { type GitLabApi, parseResponse } from '../api.js';
import {
  canDiscloseContent,
  type GitLabProject,
  getIssueVisibilityLevel,
  getVisibilityLevel,
  readProject,
} from '../project.js';
import { type IssueItem, issueItemSchema, type MergeRequestItem, mergeRequestItemSchema } from '../schemas.js';
import { listRelatedMergeRequests } from '../task-view.js';

/** The converter returns null for an item that must not be disclosed in `currentProject`. */
function createItemConverter(
  api: GitLabApi,
  currentProject: GitLabProject,
): (item: IssueItem | MergeRequestItem) => Promise<LinkedItem | null> {
  const repository = currentProject.path_with_namespace;
  const getProject = memoizeAsync(async (id: string | number) =>
    id === repository || id === currentProject.id ? currentProject : readProject(api, id),
  );

  return async (item) => {
    const project = await getProject(item.project_id);
    const isIssue = 'confidential' in item;
    if (
      !canDiscloseContent(
        currentProject,
        isIssue ? getIssueVisibilityLevel(project, item) : getVisibilityLevel(project, 'merge_requests'),
      )
    )
      return null;
    return {
      repository: project.path_with_namespace,
      number: item.iid,
      kind: isIssue ? 'issue' : 'pull',
      state: isIssue ? (item.state === 'opened' ? 'open' : 'closed') : item.state,
      url: item.web_url,
      title: item.title,
      body: item.description,
    };
  };
}

export function resolveReferences(
  api: GitLabApi,
  currentProject: GitLabProject,
  references: ItemReference[],
  toVisibleItem = createItemConverter(api, currentProject),
): ReturnType<Forge['resolveReferences']> {
  return Promise.all(
    references.map((reference) => readItem(api, reference).then(toVisibleItem).catch(ignoreAccessError)),
  );
}

const fileDiffsSchema = z.array(z.object({ old_path: z.string(), new_path: z.string(), diff: z.string() }));

export async function readPullDiff(api: GitLabApi, pull: Pick<LinkedItem, 'repository' | 'number'>): Promise<string> {
  // This endpoint answers 500 to a page size above 30.
  const response = api.rest.MergeRequests.allDiffs(pull.repository, pull.number, { perPage: 20, maxPages: 5 });
  const files = await parseResponse(fileDiffsSchema, response);
  return files.map((file) => formatFileDiff(file.old_path, file.new_path, file.diff)).join('');
}

export function listLinkedItems(
  api: GitLabApi,
  currentProject: GitLabProject,
  issue: Issue,
  on: ItemTarget['on'],
): ReturnType<Forge['listLinkedItems']> {
  const repository = currentProject.path_with_namespace;
  const toVisibleItem = createItemConverter(api, currentProject);
  return collectLinkedItems(issue, {
    serverUrl: api.endpoint.serverUrl,
    repository,
    pullPrefix: '!',
    isFollowable: (target) =>
      !(isSameLogin(target.repository, repository) && target.on === on && target.number === issue.number),
    async readItems(references) {
      const [referenced, referencing] = await Promise.all([
        resolveReferences(api, currentProject, references, toVisibleItem),
        on === 'pull'
          ? []
          : listRelatedMergeRequests(api, issue.number).then((pulls) =>
              Promise.all(pulls.map((pull) => toVisibleItem(pull).catch(ignoreAccessError))),
            ),
      ]);
      return { referenced, referencing };
    },
  });
}

function readItem(
  { rest }: GitLabApi,
  { repository, on, number }: ItemReference,
): Promise<IssueItem | MergeRequestItem> {
  return on === 'issue'
    ? parseResponse(issueItemSchema, rest.Issues.show(number, { projectId: repository }))
    : parseResponse(mergeRequestItemSchema, rest.MergeRequests.show(repository, number));
}
