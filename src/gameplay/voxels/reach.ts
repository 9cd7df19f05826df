/** Where things look for terrain, in world space. Wheels, feet and cloth do so outside of any body's shapes. */
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { BodyLink } from '../../physics/world/native-world';
import { type CharacterSlot, slotOf } from '../character/crowd';
import { FIELD } from '../character/fields';
import type { Sheet } from '../cloth/sheet';
import { type Bounds, newBounds, placeBounds, readBodyBounds } from '../common/bounds';
import type { VehicleSettings } from '../vehicle/tuning';
import { carOf } from '../vehicle/vehicle-system';

const ownWheels = newBounds();
const wheels = newBounds();

function addWheels(settings: VehicleSettings, link: BodyLink, out: Bounds): void {
  const { track, wheelbase, wheelHeight, wheelRadius, wheelWidth, suspensionTravel } = settings;
  const steered = wheelRadius + wheelWidth / 2;
  ownWheels[3] = track / 2 + steered;
  ownWheels[4] = wheelHeight + wheelRadius;
  ownWheels[5] = wheelbase / 2 + steered;
  ownWheels[0] = -ownWheels[3];
  ownWheels[1] = wheelHeight - suspensionTravel - wheelRadius;
  ownWheels[2] = -ownWheels[5];
  placeBounds(ownWheels, link, wheels);
  for (let i = 0; i < 3; i++) {
    out[i] = Math.min(out[i], wheels[i]);
    out[i + 3] = Math.max(out[i + 3], wheels[i + 3]);
  }
}

/** Its body follows it, and so knows nothing yet of a stair or a knockback. */
function addCharacterTravel({ crowd: { rows, core }, at }: CharacterSlot, out: Bounds): void {
  for (let i = 0; i < 3; i++) {
    const travel = Math.abs(rows[at + FIELD.velocity + i]) / core.native.settings.hertz;
    const margin = i === 1 ? travel + rows[at + FIELD.stepHeight] : travel;
    out[i] -= margin;
    out[i + 3] += margin;
  }
}

export function isCharacter(body: GenericRigidBody): boolean {
  const slot = slotOf(body);
  return slot?.body === body && slot.isLive();
}

export function readBodyReach(body: GenericRigidBody, link: BodyLink, out: Bounds): void {
  readBodyBounds(body.definition, link, out);
  const car = carOf(body);
  if (car) addWheels(car.tuning, link, out);
  else if (isCharacter(body)) addCharacterTravel(slotOf(body) as CharacterSlot, out);
}

const verticesOf = new WeakMap<Sheet, Float32Array>();

export function readSheetReach(sheet: Sheet, out: Bounds): void {
  const { core, native } = sheet;
  const length = 3 * native.definition.columns * native.definition.rows;
  const vertices = verticesOf.get(sheet) ?? new Float32Array(length);
  verticesOf.set(sheet, vertices);
  native.addon.readPositions(vertices);
  const { point } = core.native.origin;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = axis; at < length; at += 3) {
      low = Math.min(low, vertices[at]);
      high = Math.max(high, vertices[at]);
    }
    const origin = axis === 0 ? point.x : axis === 1 ? point.y : point.z;
    out[axis] = origin + low - native.definition.thickness;
    out[axis + 3] = origin + high + native.definition.thickness;
  }
}
