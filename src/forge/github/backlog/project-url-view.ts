import * as z from 'zod';
import { InputError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import type { GitHubApi } from '../api.js';
import { PROJECT_ACCESS } from '../errors.js';
import { createNodesSchema } from '../pagination.js';
import { buildProjectSelection, createProjectSchema, parseProjectUrl, throwProjectAccessError } from './project.js';
import { FIELD, fieldSchema, type viewSchema } from './project-order.js';

/** A view's unsaved changes and its selected slice exist only as parameters of its URL. */

type View = z.output<typeof viewSchema>;
const projectFieldSchema = fieldSchema.extend({ databaseId: z.number().nullable() });
type ProjectField = z.output<typeof projectFieldSchema>;

const FIELD_PARAMETERS = ['sortedBy[columnId]', 'groupedBy[columnId]', 'verticalGroupedBy[columnId]', 'sliceBy[value]'];
/** The filter qualifiers that differ from the field's name. */
const QUALIFIERS: Record<string, string> = { LABELS: 'label', ASSIGNEES: 'assignee', REPOSITORY: 'repo' };
const EMPTY_SLICE = '_noValue';

export async function applyUrlParameters(api: GitHubApi, url: string, view: View): Promise<View> {
  const parameters = new URL(url).searchParams;
  const fields = FIELD_PARAMETERS.some((name) => parameters.get(name)) ? await listFields(api, url) : [];
  /** Undefined if the URL lacks `name`. An empty value removes the view's own setting. */
  const getFields = (name: string): ProjectField[] | undefined =>
    parameters.has(name)
      ? parameters
          .getAll(name)
          .filter(Boolean)
          .map((id) => findField(fields, id))
      : undefined;
  const [sorts, groups, columns] = FIELD_PARAMETERS.slice(0, 3).map(getFields);
  const directions = parameters.getAll('sortedBy[direction]');
  const [layout, slice] = [parameters.get('layout'), parameters.get('sliceBy[value]')];
  const sliceFilter =
    slice && buildSliceFilter(getFields('sliceBy[columnId]')?.[0] ?? inferSliceField(fields, slice), slice);
  return {
    ...view,
    filter: [parseProjectUrl(url).filter ?? view.filter, sliceFilter].filter(Boolean).join(' '),
    ...(layout && { layout: `${layout.toUpperCase()}_LAYOUT` }),
    ...(sorts && {
      sortByFields: {
        nodes: sorts.map((field, index) => ({ field, direction: directions[index]?.toUpperCase() ?? 'ASC' })),
      },
    }),
    ...(groups && { groupByFields: { nodes: groups } }),
    ...(columns && { verticalGroupByFields: { nodes: columns } }),
  };
}

async function listFields(api: GitHubApi, url: string): Promise<ProjectField[]> {
  const address = parseProjectUrl(url);
  const selection = `fields(first: 100) { nodes { ... on ProjectV2FieldCommon { databaseId } ${FIELD} } }`;
  const query = `query ProjectFields($login: String!, $project: Int!) { ${buildProjectSelection(address, selection)} }`;
  const responseSchema = createProjectSchema(
    z.object({ fields: z.object({ nodes: createNodesSchema(projectFieldSchema) }) }),
  );
  const { owner } = await api
    .graphql(query, { login: address.login, project: address.number }, responseSchema, {
      requiredPermission: PROJECT_ACCESS,
    })
    .catch(throwProjectAccessError);
  return owner.project.fields.nodes;
}

/** `columnId` is the name of a built-in field, or the database id of a custom one. */
function findField(fields: ProjectField[], columnId: string): ProjectField {
  const field = fields.find(({ name, databaseId }) => name === columnId || String(databaseId) === columnId);
  if (field) return field;
  throw new InputError(t`project.url: the Project has no field ${columnId}. Save the view and copy its address again.`);
}

/** The API does not return the field that a saved view is sliced by. */
function inferSliceField(fields: ProjectField[], value: string): ProjectField {
  const [field, ...otherFields] = fields.filter(({ options, issueField }) =>
    (issueField?.options ?? options)?.some(({ name }) => name === value),
  );
  if (field && otherFields.length === 0) return field;
  throw new InputError(
    t`project.url: the address does not say which field has the slice "${value}". Put it in the view's filter instead, and copy the address again.`,
  );
}

function buildSliceFilter({ name, dataType }: ProjectField, value: string): string {
  const qualifier = QUALIFIERS[dataType] ?? name.toLowerCase().replaceAll(' ', '-');
  return value === EMPTY_SLICE ? `no:${qualifier}` : `${qualifier}:${JSON.stringify(value)}`;
}
