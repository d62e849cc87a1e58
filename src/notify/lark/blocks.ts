import * as z from 'zod';
import { InputError } from '../../domain/errors.js';
import type { LarkApi } from './api.js';

/** Lark's limit on the blocks in one insert request. */
const MAX_BLOCKS = 1000;
/** An image block stays empty until its file is uploaded, so an image is inserted as a link. */
const IMAGE_PREFIX = /(?<!\w)!(?=\[[^[\]\n]{0,500}\]\(https?:)/g;

const conversionSchema = z.object({
  first_level_block_ids: z.array(z.string()),
  blocks: z.array(
    z.looseObject({
      block_id: z.string(),
      table: z.looseObject({ property: z.record(z.string(), z.unknown()) }).optional(),
    }),
  ),
});

/** The body of a request that adds blocks at the end of a document. */
export interface BlockInsertion {
  children_id: string[];
  descendants: object[];
  index: -1;
}

export async function convertMarkdown(api: LarkApi, markdown: string): Promise<BlockInsertion> {
  const content = markdown
    .replace(/^\ufeff/, '')
    .replace(/\r\n/g, '\n')
    .replace(IMAGE_PREFIX, '');
  const converted = await api('docx/v1/documents/blocks/convert', conversionSchema, {
    content_type: 'markdown',
    content,
  });
  if (converted.blocks.length > MAX_BLOCKS) {
    throw new InputError(
      `The text makes ${converted.blocks.length} Lark blocks, and the limit is ${MAX_BLOCKS}. Shorten it.`,
    );
  }
  // The insert request rejects `merge_info` as read-only. The other two repeat `children`, and are reported rejected too.
  for (const block of converted.blocks) {
    delete block.parent_id;
    delete block.table?.cells;
    delete block.table?.property.merge_info;
  }
  return { children_id: converted.first_level_block_ids, descendants: converted.blocks, index: -1 };
}

/** Built directly and not from Markdown, so that markup in `items` is not interpreted. */
export function buildHeadedList(heading: string, items: string[]): BlockInsertion {
  const createTextBlock = (content: string): object => ({ elements: [{ text_run: { content } }] });
  const descendants = [
    { block_id: 'heading', block_type: 4, heading2: createTextBlock(heading) },
    ...items.map((item, index) => ({ block_id: `item${index}`, block_type: 12, bullet: createTextBlock(item) })),
  ];
  return { children_id: descendants.map((block) => block.block_id), descendants, index: -1 };
}
