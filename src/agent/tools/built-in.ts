import type { ToolName } from '../roles/role.js';

import { createBashTool } from './bash.js';
import { createEditTool } from './edit.js';
import { createReadTool } from './read.js';
import type { Tool, ToolContext } from './tool.js';
import { createWriteTool } from './write.js';

export const BUILT_IN_TOOLS: Record<ToolName, (context: ToolContext) => Tool> = {
  bash: createBashTool,
  read: createReadTool,
  edit: createEditTool,
  write: createWriteTool,
};
