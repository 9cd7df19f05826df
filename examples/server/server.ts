import { EventEmitter, once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { RigidBodyWorld } from 'tumblebone';
import { type WebSocket, WebSocketServer } from 'ws';
import { SEATS, TICK_RATE } from './arena';
import { encodeFrame, MAX_INPUT_BYTES, parseInput, type Reply, type Welcome } from './protocol';
import { Room } from './room';

const ROOM_PATH = /^\/([\w-]{1,32})$/;
/** A frame holds only what moved, so none can be skipped: a player this far behind is dropped instead. */
const MAX_UNSENT_BYTES = 2 ** 20;
const POLICY_VIOLATION = 1008;
const TRY_AGAIN_LATER = 1013;

export interface ServerOptions {
  /** By default, any that is free. */
  port?: number;
  host?: string;
  maxRooms?: number;
}

interface Table {
  room: Room;
  /** By seat. */
  players: (WebSocket | null)[];
}

function send(socket: WebSocket, message: Welcome | Reply | ArrayBuffer): void {
  if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
  else socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
}

/** Seats each player in the room that its path names. Its owner keeps time, by calling `tick`. */
export class GameServer extends EventEmitter<{ opened: [name: string]; freed: [name: string] }> {
  readonly #tables = new Map<string, Table>();

  private constructor(
    private readonly sockets: WebSocketServer,
    private readonly maxRooms: number,
  ) {
    super();
    sockets.on('connection', (socket, request) => this.#admit(socket, request.url ?? ''));
  }

  static async listen({ port = 0, host = '127.0.0.1', maxRooms = 1000 }: ServerOptions = {}): Promise<GameServer> {
    const sockets = new WebSocketServer({ port, host, maxPayload: MAX_INPUT_BYTES });
    await once(sockets, 'listening');
    return new GameServer(sockets, maxRooms);
  }

  address(): AddressInfo {
    return this.sockets.address() as AddressInfo;
  }

  room(name: string): Room | undefined {
    return this.#tables.get(name)?.room;
  }

  /** Steps every room in one call, and tells its players what moved. */
  tick(): void {
    const tables = [...this.#tables.values()];
    const worlds = tables.map(({ room }) => room.world);
    for (const { room } of tables) room.timeline.prepareStep();
    RigidBodyWorld.stepAll(worlds, 1 / TICK_RATE);
    for (const { room, players } of tables) {
      const frame = encodeFrame(room.movedBodies());
      for (const player of players) if (player) send(player, frame);
    }
  }

  async close(): Promise<void> {
    for (const socket of this.sockets.clients) socket.terminate();
    this.sockets.close();
    await once(this.sockets, 'close');
  }

  #admit(socket: WebSocket, path: string): void {
    // ws itself closes a socket whose message is too long or breaks the protocol. Unheard, its error would be thrown.
    socket.on('error', () => {});
    const name = ROOM_PATH.exec(path)?.[1];
    if (name === undefined) {
      socket.close(POLICY_VIOLATION, 'The path must name a room');
      return;
    }
    const table = this.#tables.get(name) ?? this.#open(name);
    if (table?.players.includes(null)) this.#seat(socket, name, table);
    else socket.close(TRY_AGAIN_LATER, table ? 'The room is full' : 'The server is full');
  }

  #open(name: string): Table | null {
    if (this.#tables.size >= this.maxRooms) return null;
    const table: Table = { room: new Room(), players: Array(SEATS).fill(null) };
    this.#tables.set(name, table);
    this.emit('opened', name);
    return table;
  }

  #seat(socket: WebSocket, name: string, { room, players }: Table): void {
    const seat = players.indexOf(null);
    players[seat] = socket;
    socket.on('message', (data, isBinary) => {
      const input = isBinary ? null : parseInput(data.toString());
      send(socket, input ? room.receive(seat, input) : { type: 'refused', reason: 'malformed' });
    });
    socket.on('close', () => {
      players[seat] = null;
      if (players.some((player) => player !== null)) return;
      this.#tables.delete(name);
      room.world.close();
      this.emit('freed', name);
    });
    send(socket, { type: 'welcome', ball: room.balls[seat].id() as number });
    send(socket, encodeFrame(room.everyBody()));
  }
}
