const { once } = require('node:events');
const { existsSync } = require('node:fs');
const { createServer } = require('node:net');
const { delimiter, join } = require('node:path');
const { Running } = require('./running');

const REDIS_SERVER = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'redis-server'))
  .find((path) => existsSync(path));

/** A server that accepts connections on loopback, and drops them. */
async function rudeServer() {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

async function freePort() {
  const server = await rudeServer();
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** On loopback, and with nothing kept on disk. */
async function startRedis(givenPort) {
  const port = givenPort ?? (await freePort());
  const server = new Running(REDIS_SERVER, ['--bind', '127.0.0.1', '--port', String(port), '--save', '']);
  await server.until(/Ready to accept connections/);
  return { port, url: `redis://127.0.0.1:${port}`, stop: () => server.kill('SIGKILL') };
}

const describeWithRedis = (...args) => (REDIS_SERVER === undefined ? describe.skip : describe)(...args);

module.exports = { REDIS_SERVER, rudeServer, startRedis, describeWithRedis };
