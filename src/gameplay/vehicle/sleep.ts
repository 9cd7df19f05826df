/** A wheel's force keeps its bodies awake, and the engine cannot see what a car stands on. So cars see to their own sleep. */

import { Vec3 } from '../../base/math/vec3';
import type { GenericRigidBody } from '../../physics/generic-rigid-body';
import type { WorldCore } from '../../physics/world/world-core';
import { crowds } from '../character/crowd';
import { type Car, WHEEL_COUNT } from './car';

/** As for any body. */
const SECONDS_TO_SLEEP = 0.5;
/** In radii: how far the ground can move under a sleeping wheel. */
const SLACK = 0.01;

const scratch = new Vec3();

function speedOf(body: GenericRigidBody, radius: number): number {
  return body.linearVelocity(scratch).length() + body.angularVelocity(scratch).length() * radius;
}

function isSlow({ native: { settings } }: WorldCore, body: GenericRigidBody, radius: number): boolean {
  return speedOf(body, radius) < settings.sleepLinearSpeed + settings.sleepAngularSpeed * radius;
}

/** Characters take their turn after cars, and one that woke a car would leave it a step with no wheels under it. */
function isPressed(core: WorldCore, body: GenericRigidBody, reach: number): boolean {
  return crowds.existing(core)?.mayPress(body, reach) ?? false;
}

export function isAwake({ core, body }: Car): boolean {
  return core.native.open().isAwake(body.id() as number);
}

export function wake(car: Car): void {
  car.core.world.setAwake(car.body, true);
  car.stillSeconds = 0;
}

function isIdle({ controls, steer, drivetrain, wheels, tuning, core }: Car): boolean {
  if (controls.throttle !== 0 || controls.steer !== steer || drivetrain.shifting > 0) return false;
  for (const { state } of wheels) {
    if (state.groundId !== 0 && Math.abs(state.spin) * tuning.wheelRadius > core.native.settings.sleepLinearSpeed) {
      return false;
    }
  }
  return true;
}

function isOnStillGround(car: Car, mustSleep: boolean): boolean {
  for (const wheel of car.wheels) {
    if (wheel.state.groundId === 0) continue;
    const ground = car.groundOf(wheel);
    if (ground === null) return false;
    if (ground.type() === 'kinematic' && speedOf(ground, 1) > 0) return false;
    if (mustSleep && ground.type() === 'dynamic' && car.core.world.awake(ground)) return false;
  }
  return true;
}

/** One wheel looks in each step, for ground that has come, gone or been teleported. */
function hasGroundChanged(car: Car): boolean {
  const wheel = car.wheels[car.core.native.tick % WHEEL_COUNT];
  car.probe(wheel);
  return Math.abs(Math.max(0, wheel.reach) - wheel.state.extension) > SLACK * car.tuning.wheelRadius;
}

function neighboursOf(body: GenericRigidBody, core: WorldCore, cars: readonly Car[]): (GenericRigidBody | null)[] {
  const touching = core.world.contacts(body).map(({ other }) => other);
  const jointed = body.joints.flatMap(({ bodyA, bodyB }) => [bodyA, bodyB]);
  const stacked = cars.map((car) => [car.body, ...car.wheels.map((wheel) => car.groundOf(wheel))]);
  return [...touching, ...jointed, ...stacked.filter((stack) => stack.includes(body)).flat()];
}

/** Puts the car to sleep with all that it touches, tows, carries or stands on, if none of that moves. */
function sleepWithNeighbours({ core, body: first, tuning }: Car, cars: readonly Car[]): void {
  const island = new Set([first]);
  for (const body of island) {
    if (!isSlow(core, body, tuning.wheelbase) || isPressed(core, body, tuning.wheelbase)) return;
    for (const other of neighboursOf(body, core, cars)) {
      if (other?.type() === 'dynamic') island.add(other);
      else if (other?.type() === 'kinematic' && speedOf(other, 1) > 0) return;
    }
  }
  if (cars.some((car) => island.has(car.body) && !isIdle(car))) return;
  for (const body of island) if (core.world.awake(body)) core.world.setAwake(body, false);
}

export function updateSleep(car: Car, cars: readonly Car[]): void {
  const { core, body, tuning } = car;
  if (!isAwake(car)) {
    const isLeftAlone = isIdle(car) && !isPressed(core, body, tuning.wheelbase);
    if (isLeftAlone && isOnStillGround(car, true) && !hasGroundChanged(car)) return;
    // The count goes on, for Box3D puts a chassis to sleep by itself just before its ground could join it.
    core.world.setAwake(body, true);
  }
  const { enableSleep, hertz } = core.native.settings;
  const isStill = enableSleep && isIdle(car) && isSlow(core, body, tuning.wheelbase) && isOnStillGround(car, false);
  car.stillSeconds = isStill ? car.stillSeconds + 1 / hertz : 0;
  if (car.stillSeconds < SECONDS_TO_SLEEP) return;
  car.stillSeconds = 0;
  sleepWithNeighbours(car, cars);
}
