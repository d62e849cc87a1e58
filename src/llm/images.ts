import { t } from '../domain/fixed-text.js';
import { isImageRefusal, ModelError } from './errors.js';
import type { Message, SendRequest, UserMessage } from './types.js';

const OMISSION_NOTE = '[An image could not be sent: this model reads text only.]';

function removeImages<T extends Pick<UserMessage, 'text'> & Partial<Pick<UserMessage, 'images'>>>(content: T): T {
  return content.images?.length ? { ...content, images: [], text: `${content.text}\n\n${OMISSION_NOTE}` } : content;
}

function toTextOnly(message: Message): Message {
  return message.role === 'user' ? { ...removeImages(message), results: message.results.map(removeImages) } : message;
}

function hasImages(message: Message): boolean {
  return message.role === 'user' && [message, ...message.results].some(({ images }) => images?.length);
}

/** Once the model refuses image input, the request is retried without images, and later ones carry none. */
export function withTextOnlyFallback(send: SendRequest): SendRequest {
  let acceptsImages: boolean | undefined;
  return async (prompt, ...attempt) => {
    if (acceptsImages === false) return send({ ...prompt, messages: prompt.messages.map(toTextOnly) }, ...attempt);
    if (!prompt.messages.some(hasImages)) return send(prompt, ...attempt);
    try {
      const response = await send(prompt, ...attempt);
      acceptsImages = true;
      return response;
    } catch (error) {
      if (acceptsImages || !isImageRefusal(error)) throw error;
      acceptsImages = false;
      throw new ModelError('transient', t`Images are left out, because the model reads none: ${error.message}`, 0);
    }
  };
}
