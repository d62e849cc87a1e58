import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { type CommandNode, listLeaves, listNodes, splitWords } from './commands/expand.js';
import { listNodeMembers, parseManifest } from './ecosystems/node.js';
import {
  containsWords,
  type Ecosystem,
  isPythonTestFile,
  listMemberDirectories,
  type ProjectFiles,
} from './project.js';

import { ignoreInvalidFile, isInDirectory } from './repository.js';

/** A package of a workspace. Its gates are those of the workspace's root. */
export interface WorkspaceMember {
  /** The name by which the workspace tool selects it. */
  name: string;
  /** Relative to the repository root. */
  directory: string;
  /** The names of the members that it depends on. */
  dependencies: string[];
  /** The names of its package.json scripts. */
  scripts?: string[];
  /** For a member of a uv workspace, whether it has test files. */
  hasTests?: boolean;
}

const RECURSIVE_CALL =
  /^(?:\w+ )?(?:turbo|lerna) |\s(?:-r|--recursive|-ws|--workspaces|workspaces|--filter|-F)(?:[\s=]|$)/;
const patternsSchema = z.array(z.string()).catch([]);
const membersSchema = z
  .object({ members: patternsSchema, exclude: patternsSchema })
  .transform(({ members, exclude }) => [...members, ...exclude.map((pattern) => `!${pattern}`)]);
const nameSchema = z.object({ name: z.string() }).optional().catch(undefined);
const tomlManifestSchema = z.object({
  package: nameSchema,
  project: nameSchema,
  workspace: membersSchema.catch([]),
  tool: z
    .object({ uv: z.object({ workspace: membersSchema }) })
    .optional()
    .catch(undefined),
});
const parseTomlManifest = (text: string): z.output<typeof tomlManifestSchema> =>
  tomlManifestSchema.parse(parseToml(text));

/** A member before its dependencies are resolved. `aliases` are the words by which `manifest` refers to a member. */
type Declaration = Omit<WorkspaceMember, 'dependencies'> & { manifest: string; aliases: string[] };

/** Reads the workspace's graph. A manifest that mentions a member depends on it, which errs toward more gates. */
export function listWorkspaceMembers(project: ProjectFiles, { packageManager }: Ecosystem): WorkspaceMember[] {
  const declarations = MEMBER_READERS[packageManager]?.(project) ?? [];
  return declarations.map(({ manifest, aliases: _, ...member }) => ({
    ...member,
    directory: posix.join(project.directory, member.directory),
    dependencies: declarations
      .filter(({ name }) => name !== member.name)
      .filter(({ aliases }) => aliases.some((alias) => manifest.includes(alias) && containsWords(manifest, alias)))
      .map(({ name }) => name),
  }));
}

/** Resolves `node` to its commands if it is a chain of script calls, as `pnpm test` is to `turbo run test`. */
export function describeWorkspaceCall(
  node: CommandNode,
  { members, directory }: { members: WorkspaceMember[]; directory: string },
): { workspaceSteps?: string[]; workspaceScript?: string } {
  const leaves = listLeaves(node);
  const isRecursive = ({ command }: CommandNode): boolean => RECURSIVE_CALL.test(command);
  if (members.length === 0 || leaves.some((leaf) => leaf.directory !== directory)) return {};
  if (leaves.length > 1 && !leaves.every(isRecursive)) return {};
  // Flags such as `--parallel=3` only affect speed. A recipe depends on its file's variables.
  const isResolvable = listNodes(node).every(
    (call) =>
      leaves.includes(call) || call.isSeparable || /^(?:pnpm|yarn)(?: run)? [\w:-]+ --parallel\S*$/.test(call.command),
  );
  const scriptNames = leaves
    .filter(isRecursive)
    .flatMap(({ command }) => splitWords(command))
    .filter((word) => members.some(({ scripts }) => scripts?.includes(word)));
  return {
    workspaceSteps: isResolvable ? leaves.map(({ command }) => command) : undefined,
    workspaceScript: scriptNames.find((name) => /test|unit|spec/.test(name)),
  };
}

function readNodeMembers(project: ProjectFiles): Declaration[] {
  return listNodeMembers(project).flatMap((directory) => {
    const manifest = ignoreInvalidFile(() => project.parseFile(`${directory}/package.json`, parseManifest));
    if (!manifest) return [];
    const { dependencies, devDependencies, optionalDependencies, peerDependencies } = manifest;
    const name = manifest.name || `./${directory}`;
    const packages = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies, ...peerDependencies });
    const scripts = Object.keys(manifest.scripts);
    return { name, directory, scripts, manifest: ` ${JSON.stringify(packages)} `, aliases: [`"${name}"`] };
  });
}

function readTomlMembers(project: ProjectFiles, fileName: string): Declaration[] {
  const root = project.parseFile(fileName, parseTomlManifest);
  const patterns = root?.tool?.uv.workspace ?? root?.workspace ?? [];
  if (patterns.length === 0) return [];
  return ['.', ...listMemberDirectories(project, fileName, patterns)].flatMap((directory) => {
    const path = `${directory}/${fileName}`;
    const manifest = ignoreInvalidFile(() => project.parseFile(path, parseTomlManifest));
    const name = (manifest?.package ?? manifest?.project)?.name;
    if (!name) return [];
    // `[workspace.dependencies]` can rename a member.
    const renames = project.readText(fileName).matchAll(/^([\w-]+) *= *\{.*\bpackage *= *"([\w-]+)"/gm);
    const renamedAliases = [...renames].flatMap(([, alias = '', target]) => (target === name ? alias : []));
    const aliases = [name, name.replaceAll('-', '_'), name.replaceAll('_', '-'), ...renamedAliases];
    const hasTests = project.files.some((file) => isInDirectory(file, directory) && isPythonTestFile(file));
    return { name, directory, hasTests, manifest: project.readText(path), aliases };
  });
}

function readMavenMembers(project: ProjectFiles, parent = '.'): Declaration[] {
  const readPom = (directory: string): string =>
    project.readText(`${directory}/pom.xml`).replace(/<!--[\s\S]*?-->/g, '');
  // A module of an inactive profile cannot be selected.
  const modules = readPom(parent)
    .replace(/<profiles>[\s\S]*<\/profiles>/, '')
    .matchAll(/<module>([\w./-]+)<\/module>/g);
  return [...modules].flatMap(([, module = '']) => {
    const directory = posix.join(parent, module, '.');
    if (module.includes('..') || directory === parent) return [];
    const manifest = readPom(directory);
    const artifact = /<artifactId>([^<]+)</.exec(manifest.replace(/<parent>[\s\S]*?<\/parent>/, ''))?.[1] ?? directory;
    return [{ name: directory, directory, manifest, aliases: [artifact] }, ...readMavenMembers(project, directory)];
  });
}

function readGradleMembers(project: ProjectFiles): Declaration[] {
  const readScript = (path: string): string =>
    project.readText(`${path}.gradle`) + project.readText(`${path}.gradle.kts`);
  const settings = readScript('settings');
  const sharedScripts = project.files.filter((path) =>
    /^(?:buildSrc|build-logic|gradle)\/.*\.(?:gradle|kts?)$/.test(path),
  );
  // Any project can get a dependency from the root script or a convention plugin.
  const sharedText = [readScript('build'), ...sharedScripts.slice(0, 50).map(project.readText)].join('\n');
  if (/projectDir|(?<!rootProject)\.name *=/.test(settings) || project.findFile(/^src\//)) return [];
  const includes = settings.match(/^\s*include\b(?:[\s(,]*["'][\w:.-]+["'])+/gm)?.join('') ?? '';
  return [...includes.matchAll(/["']:?([\w:.-]+)["']/g)].map(([, path = '']) => {
    const directory = path.replaceAll(':', '/');
    const accessor = path.replaceAll(':', '.').replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
    const manifest = `${readScript(`${directory}/build`)}\n${sharedText}`;
    return { name: `:${path}`, directory, manifest, aliases: [`:${path}`, `projects.${accessor}`] };
  });
}

const MEMBER_READERS: Record<string, (project: ProjectFiles) => Declaration[]> = {
  npm: readNodeMembers,
  pnpm: readNodeMembers,
  yarn: readNodeMembers,
  bun: readNodeMembers,
  cargo: (project) => readTomlMembers(project, 'Cargo.toml'),
  uv: (project) => readTomlMembers(project, 'pyproject.toml'),
  maven: (project) => readMavenMembers(project),
  gradle: readGradleMembers,
};
