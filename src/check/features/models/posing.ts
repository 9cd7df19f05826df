/** Fills a model's pose layer. It is loaded only for a scenario that has models. */
import type { Read } from '../../../base/json/json-type';
import type { Vec3 } from '../../../base/math/vec3';
import { quote } from '../../../base/text';
import { IkChain } from '../../../ik/ik-chain';
import { type IkTarget, IkTargets } from '../../../ik/ik-targets';
import { BoneConstraints } from '../../../ik/modifiers/bone-constraints';
import { LookAt } from '../../../ik/modifiers/look-at';
import type { PoseModifier } from '../../../ik/modifiers/modifier-pose';
import { PoseModifiers } from '../../../ik/modifiers/pose-modifiers';
import { IkSolvers } from '../../../ik/solvers/ik-solvers';
import type { IkSolver } from '../../../ik/solvers/solver';
import { SpringBone } from '../../../ik/springs/spring-bone';
import type { BoneConstraint } from '../../../model/dynamics/bone-constraint';
import type { IkLinkOptions } from '../../../model/dynamics/ik-chain-definition';
import { Hinge, RotationLimit, Rotor } from '../../../model/dynamics/link-limits';
import { SpringCollider } from '../../../model/dynamics/spring-chain';
import { Layer } from '../../../physics/collision-filter';
import { oneOf, refusal } from '../../reading/fault';
import { onlyKey } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import type { Actor } from './actor';
import type { DEFINITION } from './definition';
import { type CHAIN, type CONSTRAINTS, type LINK_LIMIT, type MODIFIER, MODIFIER_KINDS } from './posing-definition';

type Chain = Read<typeof CHAIN>;
type Modifier = Read<typeof MODIFIER>;

function targetOf(target: Vec3 | string, simulation: Simulation): IkTarget {
  if (typeof target !== 'string') return IkTargets.world(target);
  const body = simulation.body(target);
  return IkTargets.world(() => body.position());
}

function constraintsOf(given: Read<typeof CONSTRAINTS>, actor: Actor): BoneConstraint[] {
  return [...given].map(([bone, { x, y, z }]) =>
    BoneConstraints.limit(actor.boneName(bone), x[0], x[1], y[0], y[1], z[0], z[1]),
  );
}

function linkOf(bone: string, limit: Read<typeof LINK_LIMIT> | undefined): IkLinkOptions {
  if (limit === undefined) return { bone };
  const { cone, hinge, correction } = limit;
  if (correction === undefined || hinge !== undefined) onlyKey(limit, ['cone', 'hinge']);
  const rotor = cone === undefined ? null : new Rotor(cone);
  return {
    bone,
    directionLimit: hinge ? new Hinge(hinge.axis, hinge.reference, hinge.limits[0], hinge.limits[1]) : rotor,
    rotationLimit: correction && new RotationLimit(correction.min, correction.max),
  };
}

function solverOf(given: Chain, actor: Actor): IkSolver {
  const { bones, iterations, tolerance, pole, bendToward, keepTipRotation } = given;
  const { solver = bones.length === 2 || bones.length === 3 ? 'twoBone' : 'ccd' } = given;
  const foreign = solver === 'twoBone' ? { iterations, tolerance } : { pole, bendToward, keepTipRotation };
  const [stray] = Object.entries(foreign).find(([, value]) => value !== undefined) ?? [];
  if (stray !== undefined) throw refusal(`${quote(stray)} does not go with the solver ${solver}`);
  if (solver !== 'twoBone')
    return IkSolvers[solver](iterations, tolerance && tolerance / actor.instance.metresPerUnit());
  let twoBone = IkSolvers.twoBone();
  if (pole) twoBone = twoBone.pole(pole);
  if (bendToward) twoBone = twoBone.bendToward(bendToward === true ? undefined : bendToward);
  return keepTipRotation ? twoBone.keepTipRotation() : twoBone;
}

function chainOf(name: string, given: Chain, actor: Actor, simulation: Simulation): IkChain {
  const { target, ground } = given;
  if (target && ground) throw refusal('a chain cannot have both "target" and "ground"');
  const bones = given.bones.map((bone) => actor.boneName(bone));
  const limits = new Map(
    [...given.limits].map(([bone, limit]) => [oneOf('bone of the chain called', actor.boneName(bone), bones), limit]),
  );
  return new IkChain({
    name,
    links: bones.map((bone) => linkOf(bone, limits.get(bone))),
    effectorOffset: given.effector,
    solver: solverOf(given, actor),
    constraints: constraintsOf(given.constraints, actor),
    target: ground ? IkTargets.ground(ground.up, ground.down) : target ? targetOf(target, simulation) : null,
  });
}

function springBoneOf(given: NonNullable<Modifier['springBone']>, actor: Actor): SpringBone {
  const chain = SpringBone.chain(...given.bones.map((bone) => actor.boneName(bone))).ground(given.ground);
  if (given.tip) chain.tip(given.tip);
  for (const key of ['stiffness', 'damping', 'inertia', 'gravity', 'radius'] as const) {
    const value = given[key];
    if (value !== undefined) chain[key](value);
  }
  for (const { bone, center, end, radius } of given.colliders) {
    const carrier = actor.boneName(bone);
    chain.collider(
      end ? SpringCollider.capsule(carrier, center, end, radius) : SpringCollider.sphere(carrier, center, radius),
    );
  }
  return chain.constraint(...constraintsOf(given.constraints, actor)).build();
}

/** The library passes over a bone that a model lacks. A check must not, so every name goes through the actor. */
function modifierOf(given: Modifier, actor: Actor, simulation: Simulation): PoseModifier {
  onlyKey(given, Object.keys(MODIFIER_KINDS) as (keyof typeof MODIFIER_KINDS)[]);
  const { lookAt, headLook, sway, followRotation: follow, spring, springBone, constraints = new Map() } = given;
  const bone = (name: string): string => actor.boneName(name);
  if (lookAt) {
    const gaze = LookAt.builder(...lookAt.bones.map(bone)).target(targetOf(lookAt.target, simulation));
    if (lookAt.forward) gaze.forward(lookAt.forward);
    return gaze.constraint(...constraintsOf(lookAt.constraints, actor)).build();
  }
  if (headLook) {
    const look = PoseModifiers.headLook(...headLook.bones.map(bone));
    return headLook.limits ? look.limits(headLook.limits.yaw, headLook.limits.pitch) : look;
  }
  if (sway) return PoseModifiers.sway(bone(sway.bone), sway.amplitude, sway.period, sway.phase);
  if (follow) return PoseModifiers.followRotation(bone(follow.source), bone(follow.target), follow.factor);
  if (spring) return PoseModifiers.spring(bone(spring.bone), spring.stiffness, spring.damping);
  return springBone ? springBoneOf(springBone, actor) : BoneConstraints.modifier(...constraintsOf(constraints, actor));
}

export function fillPoseLayer(actor: Actor, { ik, modifiers }: Read<typeof DEFINITION>, simulation: Simulation): void {
  const layer = actor.instance.getPoseLayer();
  layer.setGround(simulation.world, { mask: [Layer.STATIC] });
  for (const [name, chain] of ik) layer.add(name, chainOf(name, chain, actor, simulation));
  for (const [id, given] of modifiers) {
    if (ik.has(id)) throw refusal(`${quote(id)} names both a chain and a modifier`);
    layer
      .add(id, modifierOf(given, actor, simulation))
      .defaultWeight(given.weight)
      .priority(given.priority)
      .mask(...given.mask.map((bone) => actor.boneName(bone)));
  }
}
