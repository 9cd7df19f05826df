// A first-person player who takes the stairs, leaps a gap and crawls through a duct:
// node dist/examples/gameplay/fps-player.js
import { CharacterController, Quat, RigidBodyWorld, Vec3 } from 'tumblebone';

interface Input {
  /** Each from -1 to 1. */
  readonly forward: number;
  readonly right: number;
  /** In radians since the last frame. */
  readonly turn: number;
  readonly sprint: boolean;
  readonly jump: boolean;
  readonly crouch: boolean;
}

const FRAME = 1 / 60;
const EYE_BELOW_TOP = 0.15;

const world = new RigidBodyWorld();
world.addGroundPlane();
for (let stair = 1; stair <= 4; stair++) world.addStaticBoxCollider([1 + 0.4 * stair, 0, -1], [6, 0.25 * stair, 1]);
world.addStaticBoxCollider([9, 0, -1], [20, 1, 1]);
world.addStaticBoxCollider([14, 2.2, -1], [16, 4, 1]);

const player = new CharacterController(world);
let yaw = 0;

/** Plays one frame, and returns where the camera goes. */
function play({ forward, right, turn, sprint, jump, crouch }: Input): Vec3 {
  yaw += turn;
  // Under a ceiling this fails, and the player stays down until there is room.
  player.setHeight(crouch ? 1.1 : 1.8);
  const speed = player.height() < 1.8 ? 2 : sprint ? 6.5 : 4;
  const heading = Quat.fromAxisAngle(Vec3.Y, yaw).rotate(new Vec3(right, 0, -forward));
  player.move(heading.scale(speed / Math.max(1, heading.length())));
  if (jump) player.jump(5);
  world.step(FRAME);
  return player.position().addScaled(Vec3.Y, player.height() - EYE_BELOW_TOP);
}

/** Stands in for a keyboard and a mouse. */
function inputAt(x: number): Input {
  const [sprint, jump, crouch] = [x > 3 && x < 10, x > 5.7 && x < 6, x > 13 && x < 14.5];
  return { forward: x < 18 ? 1 : 0, right: 0, turn: -Math.PI / 2 - yaw, sprint, jump, crouch };
}

let eye = Vec3.ZERO;
for (let frame = 0; frame < 360; frame++) eye = play(inputAt(eye.x));
console.log(`The camera ends ${eye.x.toFixed(0)} m along and ${eye.y.toFixed(2)} m up.`);
