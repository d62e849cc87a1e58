const GRAPHQL_TYPES = { 403: 'FORBIDDEN', 404: 'NOT_FOUND', 410: 'NOT_FOUND' };

/** A client error, which REST reports as an HTTP status and GraphQL as an error type. */
export class GitHubHttpError extends Error {
  constructor(status, message, { errors, type } = {}) {
    super(message);
    this.status = status;
    this.details = errors;
    this.type = type ?? GRAPHQL_TYPES[status] ?? 'UNPROCESSABLE';
  }
}

export function createValidationError(resource, field, message, code = 'custom') {
  return new GitHubHttpError(422, 'Validation Failed', { errors: [{ resource, code, field, message }] });
}

export function checkLength(resource, field, text, maximum) {
  if ([...(text ?? '')].length <= maximum) return;
  const name = field[0].toUpperCase() + field.slice(1);
  throw createValidationError(resource, field, `${name} is too long (maximum is ${maximum} characters)`);
}
