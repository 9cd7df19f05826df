// The tests call `tick` themselves and wait for replies, so nothing here depends on the clock.
const { execFile, spawn } = require('node:child_process');
const { on, once } = require('node:events');
const { join } = require('node:path');
const { promisify } = require('node:util');
const { WebSocket } = require('ws');
const { SEATS } = require('../../dist/examples/server/arena');
const { decodeFrame, MAX_INPUT_BYTES } = require('../../dist/examples/server/protocol');
const { WINDOW_TICKS } = require('../../dist/examples/server/room');
const { GameServer } = require('../../dist/examples/server/server');

const [AHEAD, BACK, RIGHT, LEFT] = [
  [0, 0, -1],
  [0, 0, 1],
  [1, 0, 0],
  [-1, 0, 0],
];
const PUSHED = { type: 'pushed' };
const refused = (reason) => ({ type: 'refused', reason });

let server;
beforeEach(async () => {
  server = await GameServer.listen({ maxRooms: 3 });
});
afterEach(() => server.close());

const connect = (path) => new WebSocket(`ws://127.0.0.1:${server.address().port}/${path}`);
const hashOf = (room) => server.room(room).world.stateHash();

function runTo(tick, room) {
  while (server.room(room).world.tick() < tick) server.tick();
}

/** A client that keeps the transforms it has been sent, and the last frame. */
async function enter(room) {
  const socket = connect(room);
  socket.binaryType = 'arraybuffer';
  const messages = on(socket, 'message');
  const player = { socket, transforms: new Map() };
  const nextText = async () => {
    for (;;) {
      const [data, isBinary] = (await messages.next()).value;
      if (!isBinary) return JSON.parse(data);
      player.frame = decodeFrame(data);
      for (const [i, id] of player.frame.ids.entries()) {
        player.transforms.set(id, [...player.frame.transforms.subarray(7 * i, 7 * i + 7)]);
      }
    }
  };
  player.say = (message) => {
    socket.send(message);
    return nextText();
  };
  player.push = (tick, direction) => player.say(JSON.stringify({ type: 'push', tick, direction }));
  player.shoot = (tick, direction) => player.say(JSON.stringify({ type: 'shoot', tick, direction }));
  // Any reply follows all the frames that were sent before it.
  player.catchUp = () => player.say('');
  player.ball = (await nextText()).ball;
  return player;
}

function transformsIn(room) {
  const entry = (body) => [body.id(), [...body.position().toArray(), ...body.rotation().toArray()].map(Math.fround)];
  return new Map(server.room(room).world.bodies().map(entry));
}

test('it listens on the loopback address only', () => {
  expect(server.address().address).toBe('127.0.0.1');
});

test.each([1, 12, WINDOW_TICKS])('a push that is %i ticks late ends as it would have on time', async (lateness) => {
  const [prompt, late] = [await enter('prompt'), await enter('late'), await enter('idle')];
  expect(await prompt.push(10, AHEAD)).toEqual(PUSHED);
  runTo(10 + lateness, 'late');
  expect(hashOf('late')).toBe(hashOf('idle'));
  expect(await late.push(10, AHEAD)).toEqual(PUSHED);
  server.tick();
  expect(hashOf('late')).toBe(hashOf('prompt'));

  runTo(150, 'late');
  expect(hashOf('late')).toBe(hashOf('prompt'));
  expect(hashOf('late')).not.toBe(hashOf('idle'));
  expect(server.room('late').world.bodies()[SEATS].position().z).toBeLessThan(-3.01);
});

test("rollbacks replay every player's pushes and shots, in whatever order they came", async () => {
  const prompt = [await enter('prompt'), await enter('prompt')];
  const late = [await enter('late'), await enter('late')];
  for (const [seat, tick, direction] of [
    [0, 5, RIGHT],
    [1, 5, LEFT],
    [0, 15, AHEAD],
  ]) {
    expect(await prompt[seat].push(tick, direction)).toEqual(PUSHED);
  }
  runTo(20, 'late');
  for (const players of [prompt, late]) {
    expect(await players[0].shoot(0, RIGHT)).toEqual({ type: 'shot', hit: players[1].ball });
  }
  for (const [seat, tick, direction] of [
    [1, 5, LEFT],
    [0, 15, AHEAD],
    [0, 5, RIGHT],
  ]) {
    server.tick();
    expect(hashOf('late')).not.toBe(hashOf('prompt'));
    expect(await late[seat].push(tick, direction)).toEqual(PUSHED);
  }
  runTo(90, 'late');
  expect(hashOf('late')).toBe(hashOf('prompt'));
});

test('a shot hits what the player saw, also after a rollback', async () => {
  const [shooter, target] = [await enter('duel'), await enter('duel')];
  const [, targetBall, ballBehind] = server.room('duel').balls;
  runTo(28, 'duel');
  await target.push(8, BACK);
  server.tick();
  expect(await shooter.shoot(29, RIGHT)).toEqual({ type: 'shot', hit: ballBehind.id() });
  server.tick();
  expect(targetBall.linearVelocity().x).toBeCloseTo(0, 3);
  expect(await shooter.shoot(5, RIGHT)).toEqual({ type: 'shot', hit: target.ball });
  server.tick();
  // 4 N·s on 2 kg, of which rolling will keep five sevenths.
  expect(targetBall.linearVelocity().x).toBeGreaterThan((2 * 5) / 7);
  expect(await shooter.shoot(31, [0, 1, 0])).toEqual({ type: 'shot', hit: null });
});

test("frames hold only what moved in the player's own room, and add up to its world", async () => {
  const [player, bystander] = [await enter('busy'), await enter('quiet')];
  runTo(120, 'busy');
  await player.push(100, BACK);
  runTo(125, 'busy');
  const latecomer = await enter('busy');
  runTo(130, 'busy');
  for (const each of [player, bystander, latecomer]) await each.catchUp();

  expect([player.frame.tick, ...player.frame.ids]).toEqual([130, player.ball]);
  expect(bystander.frame.ids).toHaveLength(0);
  expect(player.transforms).toEqual(transformsIn('busy'));
  expect(latecomer.transforms).toEqual(transformsIn('busy'));
  expect(bystander.transforms).toEqual(transformsIn('quiet'));
  expect(bystander.transforms).not.toEqual(player.transforms);
});

test('junk and untimely inputs are refused, and leave no mark on the room', async () => {
  const [player, control] = [await enter('junk'), await enter('control')];
  expect(await player.push(-1, AHEAD)).toEqual(refused('too old'));
  expect(await player.shoot(-1, AHEAD)).toEqual(refused('too old'));
  runTo(40, 'junk');
  const sound = { type: 'push', tick: 40, direction: AHEAD };
  const faults = [
    ...[undefined, 'fly', '__proto__'].map((type) => ({ type })),
    ...[undefined, '40', 40.5, 1e300].map((tick) => ({ tick })),
    ...[undefined, 'abc', [0, 0, 0], [1, 0], [1, 0, '0'], [1, 0, null], [1.7e308, 1.7e308, 0]].map((direction) => ({
      direction,
    })),
  ];
  const junk = [
    '',
    '{',
    'null',
    '7',
    '[]',
    '{"type":"push","tick":40,"direction":[1e999,0,0]}',
    Buffer.from(JSON.stringify(sound)),
  ];
  for (const message of [...junk, ...faults.map((fault) => JSON.stringify({ ...sound, ...fault }))]) {
    expect(await player.say(message)).toEqual(refused('malformed'));
  }
  expect(await player.push(39 - WINDOW_TICKS, AHEAD)).toEqual(refused('too old'));
  expect(await player.shoot(39 - WINDOW_TICKS, AHEAD)).toEqual(refused('too old'));
  expect(await player.push(41 + WINDOW_TICKS, AHEAD)).toEqual(refused('too early'));
  expect(await player.shoot(41, AHEAD)).toEqual(refused('too early'));

  // The length of a direction counts for nothing.
  for (const [each, length] of [
    [player, 1e30],
    [control, 1],
  ]) {
    expect(await each.push(40, [0, 0, length])).toEqual(PUSHED);
    expect(await each.shoot(40 - WINDOW_TICKS, [0, length, 0])).toEqual({ type: 'shot', hit: null });
  }
  expect(await player.push(40, AHEAD)).toEqual(refused('repeated'));
  expect(await player.shoot(40, AHEAD)).toEqual(refused('repeated'));
  runTo(100, 'junk');
  expect(hashOf('junk')).toBe(hashOf('control'));
});

test('an oversized message drops its sender, and the room plays on', async () => {
  const [sender, other, control] = [await enter('room'), await enter('room'), await enter('control')];
  sender.socket.send(JSON.stringify({ type: 'push', tick: 0, direction: AHEAD }).padEnd(MAX_INPUT_BYTES + 1));
  expect((await once(sender.socket, 'close'))[0]).toBe(1009);
  runTo(20, 'room');
  await Promise.all([other.catchUp(), control.catchUp()]);
  expect(other.frame.tick).toBe(20);
  expect(hashOf('room')).toBe(hashOf('control'));
});

test('a bad path, a full room and a full server turn a player away', async () => {
  const farewell = async (path) => (await once(connect(path), 'close')).join(' ');
  for (const path of ['', 'a/b', 'x'.repeat(33)]) expect(await farewell(path)).toBe('1008 The path must name a room');
  for (const room of [...Array(SEATS).fill('a'), 'b', 'c']) await enter(room);
  expect(await farewell('a')).toBe('1013 The room is full');
  expect(await farewell('d')).toBe('1013 The server is full');
});

test('a room is freed when its last player leaves, and starts afresh', async () => {
  const [first, second] = [await enter('room'), await enter('room')];
  const { world } = server.room('room');
  first.socket.close();
  await once(first.socket, 'close');
  expect(await second.push(0, AHEAD)).toEqual(PUSHED);
  runTo(5, 'room');

  second.socket.terminate();
  expect(await once(server, 'freed')).toEqual(['room']);
  expect(world.closed()).toBe(true);
  server.tick();
  await enter('room');
  expect(server.room('room').world.tick()).toBe(0);
});

test('the client program plays on the server program', async () => {
  const program = (name) => join(__dirname, '../../dist/examples/server', name);
  const child = spawn(process.execPath, [program('main.js'), '0']);
  try {
    const [url] = /ws:\S+/.exec(await once(child.stdout, 'data'));
    const { stdout } = await promisify(execFile)(process.execPath, [program('client.js'), `${url}/lobby`]);
    // What the replies say depends on how soon the client ran.
    expect(stdout).toMatch(/'welcome'[\s\S]*At tick 120 my ball is at -?\d/);
  } finally {
    child.kill();
  }
});
