import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { createServer } from 'node:net';
import { basename, dirname, join, resolve } from 'node:path';
import { TumbleboneError } from '../../../base/errors';
import { printable } from '../../../base/text';
import { fingerprint } from '../digest';

/** Names that the system frees however their holder ends, so that no lock is ever stale. */
const NAMESPACES: Partial<Record<NodeJS.Platform, string>> = { linux: '\0', win32: '\\\\.\\pipe\\' };

/** It is the same before and after the folder is made. */
export async function truePath(path: string): Promise<string> {
  const full = resolve(path);
  return realpath(full).catch(async () =>
    dirname(full) === full ? full : join(await truePath(dirname(full)), basename(full)),
  );
}

/** Keeps two bakes on one machine out of one folder. Returns the function that unlocks it. */
export async function lockFolder(folder: string): Promise<() => void> {
  const namespace = NAMESPACES[process.platform];
  if (namespace === undefined) return () => undefined;
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    server.listen({ path: `${namespace}tumblebone-${fingerprint(await truePath(folder))}`, exclusive: true });
    await once(server, 'listening');
  } catch (error) {
    // A sandbox that forbids sockets is no reason not to bake.
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE')
      throw new TumbleboneError('INVALID_STATE', `Another bake is writing to ${printable(folder)}. Let it end first`);
  }
  return () => server.close();
}
