// Runs the server in real time: node dist/examples/server/main.js [PORT] [HOST]
import { TICK_RATE } from './arena';
import { GameServer } from './server';

const TICK_MS = 1000 / TICK_RATE;
/** After a longer stall the lost time is dropped, so that catching up cannot starve the sockets. */
const MAX_BACKLOG_MS = 250;

/** Timers fire late, so ticks are counted from the clock. */
function keepTime(server: GameServer, due: number): void {
  const now = performance.now();
  let next = Math.max(due, now - MAX_BACKLOG_MS);
  for (; next <= now; next += TICK_MS) server.tick();
  setTimeout(keepTime, Math.max(0, next - performance.now()), server, next);
}

async function main(port = '8080', host?: string): Promise<void> {
  const server = await GameServer.listen({ port: Number(port), host });
  server.on('opened', (name) => console.log(`Opened ${name}`));
  server.on('freed', (name) => console.log(`Freed ${name}`));
  console.log(`Listening on ws://${server.address().address}:${server.address().port}`);
  keepTime(server, performance.now());
}

main(process.argv[2], process.argv[3]).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
