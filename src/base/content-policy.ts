import { createHash } from 'node:crypto';

/** What a page's content security policy must list to allow this inline script or style. */
export function policyHash(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
