import * as z from 'zod';
import type { SubIssues } from '../../forge.js';
import { type GitLabApi, parseResponse } from '../api.js';
import type { GitLabProject } from '../project.js';
import { issueItemSchema } from '../schemas.js';
import { toIssueCandidate } from './backlog.js';

// REST has no endpoint for an issue's child items.
const QUERY = `query ChildItems($path: ID!, $iid: String!) { project(fullPath: $path) { workItems(iid: $iid) { nodes {
  widgets { ... on WorkItemWidgetHierarchy { children(first: 100) { nodes { iid state closedAt project { fullPath } } } } }
} } } }`;

const childSchema = z.object({
  iid: z.coerce.number(),
  state: z.string(),
  closedAt: z.string().nullable(),
  project: z.object({ fullPath: z.string() }).nullable(),
});
const widgetSchema = z.object({ children: z.object({ nodes: z.array(childSchema.nullable()) }).nullish() });
const responseSchema = z.object({
  project: z.object({ workItems: z.object({ nodes: z.array(z.object({ widgets: z.array(widgetSchema) })) }) }),
});

export async function listSubIssues(api: GitLabApi, project: GitLabProject, issue: number): Promise<SubIssues> {
  const { workItems } = (await api.graphql(QUERY, { path: api.id, iid: String(issue) }, responseSchema)).project;
  const children = workItems.nodes
    .flatMap(({ widgets }) => widgets.flatMap((widget) => widget.children?.nodes ?? []))
    .filter((child) => child !== null);
  const openChildren = children.filter(
    (child) => child.state === 'OPEN' && child.project?.fullPath === project.path_with_namespace,
  );
  const candidates = await Promise.all(
    openChildren.map(async ({ iid }) =>
      toIssueCandidate(
        api,
        project,
        await parseResponse(issueItemSchema, api.rest.Issues.show(iid, { projectId: api.id })),
      ),
    ),
  );
  return { candidates, closingTimes: children.flatMap(({ closedAt }) => closedAt ?? []) };
}
