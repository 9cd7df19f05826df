// Shoots ahead, rolls after the shot, and watches for two seconds: node dist/examples/server/client.js [URL]
import { WebSocket } from 'ws';
import { decodeFrame, type Frame, type Input, type Reply, TRANSFORM_SIZE, type Welcome } from './protocol';

const FRAMES_TO_WATCH = 120;

const socket = new WebSocket(process.argv[2] ?? 'ws://127.0.0.1:8080/lobby');
const positions = new Map<number, number[]>();
let ball = 0;
let framesSeen = 0;

function onFrame({ tick, ids, transforms }: Frame): void {
  for (const [index, id] of ids.entries()) {
    positions.set(id, [...transforms.subarray(index * TRANSFORM_SIZE, index * TRANSFORM_SIZE + 3)]);
  }
  if (framesSeen === 0) {
    // The server may be past this tick when they arrive. It then looks back for the shot, and rolls back for the push.
    for (const type of ['shoot', 'push'] as const) {
      socket.send(JSON.stringify({ type, tick, direction: [0, 0, -1] } satisfies Input));
    }
  }
  if (framesSeen++ === FRAMES_TO_WATCH) {
    console.log(`At tick ${tick} my ball is at ${positions.get(ball)?.map((part) => part.toFixed(2))}`);
    socket.close();
  }
}

function onText(message: Welcome | Reply): void {
  if (message.type === 'welcome') ball = message.ball;
  console.log(message);
}

socket.binaryType = 'arraybuffer';
socket.onmessage = ({ data }) =>
  typeof data === 'string' ? onText(JSON.parse(data)) : onFrame(decodeFrame(data as ArrayBuffer));
socket.onclose = ({ reason }) => reason && console.error(reason);
socket.onerror = ({ message }) => {
  console.error(message);
  process.exitCode = 1;
};
