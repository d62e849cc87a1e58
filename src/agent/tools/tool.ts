import * as z from 'zod';
import type { ToolResult, ToolSpec } from '../../llm/types.js';
import type { CommandResult, Shell } from '../../sandbox/shell.js';
import type { Redactor } from '../../text/redact.js';

export interface ToolContext {
  /** The worktree's root. */
  dir: string;
  /**
   * Resolves after sandbox startup and dependency installation. Every tool that can change a file awaits it: the
   * install may have a registry token and network access, so it must not run model-written files.
   */
  shell?: Promise<Shell>;
  /** Resolves before the installation. Only for commands with `readOnly`. */
  readOnlyShell?: Promise<Shell>;
  /** Runs `command` in a clean checkout of the base commit, overlaid with the worktree's test files. */
  runOnBase?(command: string, timeoutMs?: number): Promise<CommandResult & { notice: string }>;
  /** The upper limit for a command's `timeout_seconds`. */
  maxTimeoutMs?: number;
  /** The guides for `paths`. Each is appended once per conversation, to the first matching tool result. */
  getGuides?(paths: string[]): string[] | Promise<string[]>;
  /** Directories outside `dir` that `read` may open, in addition to the shell's logs. */
  readableDirectories?: string[];
  redactor: Redactor;
}

export interface ToolOutcome extends Omit<ToolResult, 'call'> {
  /** The file that the call accessed, relative to the worktree's root. */
  path?: string;
  /** The files and directories in a command's arguments. A directory ends with a slash. */
  namedPaths?: string[];
  /** The worktree's uncommitted files after a command. */
  changedPaths?: string[];
  /** Ends the loop as `paused`. Later calls in the same response are skipped. */
  pause?: boolean;
}

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  /** An object schema. A key that it does not name is an error, unless it is a `z.looseObject`. */
  input: z.ZodType<Input>;
  /** The JSON Schema that the model is shown. Defaults to that of `input`. */
  schema?: ToolSpec['schema'];
  /** Whether the call has no side effects, so that it may run concurrently with other read-only calls. */
  isReadOnly?(input: Input): boolean;
  /** A `ToolError` is returned to the model. Any other error ends the loop. */
  run(input: Input): Promise<ToolOutcome>;
  /** Ends the tool's background processes. Called whenever the loop returns; `run` may be called again afterwards. */
  stop?(): Promise<void>;
}

/** A tool failure that the model can correct. */
export class ToolError extends Error {}

/** Infers the input's type from its schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool {
  return tool;
}

type JsonSchema = z.core.JSONSchema.JSONSchema;

function simplifySchema(schema: z.core.JSONSchema._JSONSchema): JsonSchema {
  if (typeof schema === 'boolean') return {};
  const { type, description, required, properties, items, additionalProperties } = schema;
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, simplifySchema(field)]);
  return {
    type,
    description,
    enum: schema.const === undefined ? schema.enum : [schema.const],
    anyOf: (schema.anyOf ?? schema.oneOf)?.map(simplifySchema),
    properties: properties && Object.fromEntries(fields),
    required,
    items: items && !Array.isArray(items) ? simplifySchema(items) : undefined,
    additionalProperties: !properties && additionalProperties ? simplifySchema(additionalProperties) : undefined,
    // Zod adds the safe-integer bounds to every integer schema.
    minimum: schema.minimum === Number.MIN_SAFE_INTEGER ? undefined : schema.minimum,
    maximum: schema.maximum === Number.MAX_SAFE_INTEGER ? undefined : schema.maximum,
  };
}

/** Includes only the JSON Schema keywords that every provider accepts. `parseArguments` validates the rest. */
export function toJsonSchema(input: z.ZodType): ToolSpec['schema'] {
  return { ...simplifySchema(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' })), type: 'object' };
}

export function toToolSpec({ name, description, input, schema = toJsonSchema(input) }: Tool): ToolSpec {
  return { name, description, schema };
}
