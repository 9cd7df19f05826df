import { numberIn, optional } from '../../base/json/json-type';
import { Vec3 } from '../../base/math/vec3';
import { ACCELERATION, ANGLE, LENGTH, MASS, SPEED } from '../../base/units';
import type { CharacterController } from '../../gameplay/character/character-controller';
import { action, type Feature, isInstanceOf, type Kind, namedThings, thing } from '../feature';
import { flagOf, numberOf, Unavailable, vectorOf } from '../quantity';
import { FORCE, PLAIN } from '../reading/dimensions';
import { refusal } from '../reading/fault';
import { amount, fields, point, vector, yes } from '../reading/shapes';
import { bodyOf, presentBodies } from './measures';

const SETTINGS = {
  stepHeight: optional(amount(LENGTH, 0)),
  maxSlope: optional(amount(ANGLE, 0)),
  mass: optional(amount(MASS, 0)),
  pushForce: optional(amount(FORCE, 0)),
  acceleration: optional(amount(ACCELERATION, 0)),
  airAcceleration: optional(amount(ACCELERATION, 0)),
  gravityScale: optional(numberIn(0)),
};

const DEFINITION = fields({
  position: optional(point),
  height: optional(amount(LENGTH, 0)),
  radius: optional(amount(LENGTH, 0)),
  ...SETTINGS,
});

function groundNormal(character: CharacterController): Vec3 {
  if (!character.onGround() && !character.sliding()) throw new Unavailable('it is in the air');
  return character.groundNormal();
}

const CHARACTER: Kind<CharacterController> = {
  noun: 'character',
  members: (character, simulation) => ({
    position: vectorOf(LENGTH, () => character.position()),
    velocity: vectorOf(SPEED, () => character.velocity()),
    speed: numberOf(SPEED, () => character.velocity().length()),
    height: numberOf(LENGTH, () => character.height()),
    onGround: flagOf(() => character.onGround()),
    sliding: flagOf(() => character.sliding()),
    groundNormal: vectorOf(PLAIN, () => groundNormal(character)),
    slope: numberOf(ANGLE, () => groundNormal(character).angleTo(Vec3.Y)),
    standingOn(name) {
      if (simulation.thing(name).subject === character) throw refusal('nothing stands on itself');
      const bodies = presentBodies(name, simulation);
      return flagOf(() => {
        const [wanted, ground] = [bodies(), character.ground()];
        const solid = ground?.body ?? ground?.collider;
        return character.onGround() && solid != null && wanted.includes(bodyOf(solid));
      });
    },
  }),
  actions: {
    move: action(vector(SPEED), (character, velocity) => character.move(velocity)),
    jump: action(amount(SPEED, 0), (character, speed) => character.jump(speed)),
    velocity: action(vector(SPEED), (character, velocity) => character.setVelocity(velocity)),
    teleport: action(point, (character, position) => character.teleport(position)),
    // To have no headroom is an ordinary outcome.
    height: action(amount(LENGTH, 0), (character, height) => void character.setHeight(height)),
    set: action(fields(SETTINGS), (character, settings) => character.configure(settings)),
    remove: action(yes, (character) => character.close()),
  },
  absence: (character) => (character.closed() ? 'has been removed' : null),
  solids: (character) => (character.closed() ? [] : [character.body()]),
};

export const characters: Feature = {
  ...namedThings('characters', 'Character controllers, by name.', DEFINITION, async (given, { world }) => {
    const { CharacterController } = await import('../../gameplay/character/character-controller');
    return thing(CHARACTER, new CharacterController(world, given));
  }),
  kinds: [CHARACTER],
  adopt: (object) =>
    isInstanceOf<CharacterController>('CharacterController', object) ? thing(CHARACTER, object) : null,
};
