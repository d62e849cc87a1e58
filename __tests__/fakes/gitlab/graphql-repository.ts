import { toProjectEntity } from './entities.js';

/** The part of GitLab's schema that concerns the user, the repository, labels and reviewers. */
export const REPOSITORY_SCHEMA = `
  extend type Query { currentUser: UserCore }
  extend type Project {
    webUrl: String, visibility: String, repository: Repository
    labels(searchTerm: String, includeAncestorGroups: Boolean): LabelConnection
  }
  enum RefType { HEADS, TAGS }
  type Repository {
    rootRef: String
    tree(ref: String, refType: RefType): Tree
    blobs(paths: [String!]!, ref: String, refType: RefType): RepositoryBlobConnection
  }
  type Tree { lastCommit: Commit }
  type Commit { sha: String!, message: String }
  type RepositoryBlobConnection { nodes: [RepositoryBlob] }
  type RepositoryBlob { path: String!, rawTextBlob: String }
  type LabelConnection { pageInfo: PageInfo!, nodes: [Label] }
  type Label { title: String! }
  type Mutation { mergeRequestReviewerRereview(input: MergeRequestReviewerRereviewInput!): RereviewPayload }
  scalar UserID
  input MergeRequestReviewerRereviewInput { projectPath: ID!, iid: String!, userId: UserID! }
  type RereviewPayload { errors: [String!]! }
`;

function toRepositoryNode({ repo, defaultBranch, settings }) {
  // Without `refType`, a tag takes precedence over the branch of the same name.
  function resolveRef({ ref = defaultBranch, refType }) {
    if (ref === 'HEAD') return repo.head();
    return (refType !== 'HEADS' && repo.ref(`refs/tags/${ref}`)) || repo.head(ref);
  }
  return {
    rootRef: repo.head() && defaultBranch,
    tree(args) {
      const sha = resolveRef(args);
      return {
        lastCommit: sha && {
          sha,
          message: repo
            .object(sha)
            .bytes.toString()
            .replace(/^.*?\n\n/s, ''),
        },
      };
    },
    blobs(args) {
      const sha = settings.blobRevisions[args.ref] ?? resolveRef(args);
      const blobs = args.paths.map((path) => ({ path, text: sha && repo.read(sha, path) }));
      return {
        nodes: blobs
          .filter(({ text }) => text !== null)
          .map(({ path, text }) => ({ path, rawTextBlob: text.includes('\0') ? null : text })),
      };
    },
  };
}

export function toRepositoryFields(serverState) {
  const { web_url: webUrl, visibility } = toProjectEntity(serverState, serverState.home);
  return {
    fullPath: serverState.home.path,
    webUrl,
    visibility,
    repository: () => toRepositoryNode(serverState),
    labels: ({ searchTerm }) => ({
      pageInfo: { hasNextPage: false },
      nodes: serverState.labels
        .filter(({ name }) => name.toLowerCase().includes(searchTerm))
        .map(({ name }) => ({ title: name })),
    }),
  };
}

export function requestAnotherReview(serverState, viewer, { iid, userId }) {
  if (!viewer.scopes.includes('api') || serverState.level(viewer.login) < 30)
    throw new Error('The resource that you are attempting to access does not exist or you lack permission');
  const pull = serverState.item({ on: 'pull', number: iid });
  const login = serverState.users[Number(/^gid:\/\/gitlab\/User\/(\d+)$/.exec(userId)[1]) - 1];
  if (!pull.requestedReviewers.includes(login)) return { errors: ['Reviewer not found'] };
  pull.reviewRequests.push(login);
  delete pull.reviewerStates[login];
  return { errors: [] };
}
