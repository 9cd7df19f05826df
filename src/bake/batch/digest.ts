import { createHash } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A name for whatever follows from these facts alone. */
export function fingerprint(...facts: readonly unknown[]): string {
  return sha256(JSON.stringify(facts)).slice(0, 32);
}
