/** A bad option or input file: reported without a stack, with exit code 2. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Names the contender in whatever its work, or a check of its work, throws. */
export function blaming<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${name} failed: ${messageOf(cause)}`, { cause });
  }
}
