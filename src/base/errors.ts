/** Stable across releases; docs/api.md says when each is thrown. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_STATE'
  | 'LIMIT_EXCEEDED'
  | 'PHYSICS_UNAVAILABLE'
  | 'ENGINE_UNAVAILABLE'
  | 'QUEUE_UNAVAILABLE'
  | 'WORLD_CLOSED'
  | 'INVALID_SNAPSHOT'
  | 'FILE_ACCESS'
  | 'INVALID_FILE'
  | 'UNSUPPORTED_FILE'
  | 'NO_SKELETON'
  | 'UNKNOWN_CLIP'
  | 'INVALID_PROFILE';

export class TumbleboneError extends Error {
  override readonly name = 'TumbleboneError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The first line of what was thrown. It does not use `instanceof`, which fails across jest's sandbox. */
export function messageOf(error: unknown): string {
  const message = typeof error === 'object' && error !== null && 'message' in error ? error.message : error;
  return String(message).split('\n')[0];
}
