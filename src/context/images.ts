import { imageDimensionsFromData } from 'image-dimensions';
import type { Image } from '../domain/context-snapshot.js';

// Any provider in the fallback chain may receive the images, so each limit is that of the strictest provider.
const MAX_IMAGES = 20;
const MAX_SIDE_PIXELS = 8000;
/** 5 MB after base64 encoding. */
const MAX_IMAGE_BYTES = 3_750_000;
/** Reserves space for text within a 20 MB request. */
const MAX_TOTAL_BYTES = 12_000_000;
const TYPES = ['png', 'jpeg', 'gif', 'webp'] as const;

/** Detects each file's media type from its bytes. Drops, with a note, each file that a provider would reject. */
export function toImages(files: { url: string; bytes: Uint8Array }[]): { images: Image[]; notes: string[] } {
  const images: Image[] = [];
  const notes: string[] = [];
  let totalBytes = 0;
  for (const { url, bytes } of files) {
    // The query string contains the signature that grants access to a private attachment.
    const unsignedUrl = url.split(/[?#]/, 1)[0] ?? url;
    const data = Buffer.from(bytes).toString('base64');
    if (images.some((image) => image.data === data)) continue;
    const validation = validateImage(bytes, images.length, totalBytes);
    if ('error' in validation) {
      notes.push(`Left out the attachment ${unsignedUrl}: ${validation.error}.`);
      continue;
    }
    totalBytes += bytes.length;
    images.push({
      filename: unsignedUrl.slice(unsignedUrl.lastIndexOf('/') + 1),
      url: unsignedUrl,
      ...validation,
      data,
    });
  }
  return { images, notes };
}

/** Whether every provider accepts all of `images` in one request. */
export function fitsInRequest(images: Image[]): boolean {
  const totalBytes = images.reduce((sum, { data }) => sum + Buffer.byteLength(data, 'base64'), 0);
  return images.length <= MAX_IMAGES && totalBytes <= MAX_TOTAL_BYTES;
}

function validateImage(
  bytes: Uint8Array,
  imageCount: number,
  totalBytes: number,
): Pick<Image, 'mediaType'> | { error: string } {
  if (bytes.length > MAX_IMAGE_BYTES) return { error: `it is larger than ${MAX_IMAGE_BYTES / 1e6} MB` };
  const header = imageDimensionsFromData(bytes);
  const type = TYPES.find((supportedType) => supportedType === header?.type);
  if (!header || !type) return { error: 'it is not a PNG, JPEG, GIF or WebP image' };
  if (header.width === 0 || header.height === 0 || isTruncated(Buffer.from(bytes), type)) {
    return { error: 'it is damaged' };
  }
  if (Math.max(header.width, header.height) > MAX_SIDE_PIXELS) {
    return { error: `a side is longer than ${MAX_SIDE_PIXELS} pixels` };
  }
  if (imageCount === MAX_IMAGES) return { error: `only the first ${MAX_IMAGES} images are sent` };
  if (totalBytes + bytes.length > MAX_TOTAL_BYTES) {
    return { error: `the images together are larger than ${MAX_TOTAL_BYTES / 1e6} MB` };
  }
  return { mediaType: `image/${type}` };
}

/** A provider rejects the whole request if it cannot decode one image. */
function isTruncated(bytes: Buffer, type: (typeof TYPES)[number]): boolean {
  switch (type) {
    case 'png':
      return !bytes.includes('IEND');
    case 'jpeg':
      return !bytes.includes('ffd9', 0, 'hex');
    case 'gif':
      return !bytes.includes('003b', 0, 'hex');
    case 'webp':
      return bytes.length < bytes.readUInt32LE(4) + 8;
  }
}
