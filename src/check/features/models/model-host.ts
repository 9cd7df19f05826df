/** Builds models and steps them. It is loaded only for a scenario that has some. */
import { StateMachine } from '../../../animation/fsm/state-machine';
import type { Read } from '../../../base/json/json-type';
import type { Model } from '../../../model/model';
import type { PhysicsJoint } from '../../../physics/joints/physics-joint';
import type { RigidBodyWorld } from '../../../physics/rigid-body-world';
import type { WorldOptions } from '../../../physics/world/options';
import type { RagdollProfile } from '../../../ragdoll/profile/profile';
import { ModelInstance } from '../../../runtime/model-instance';
import type { ModelPhysicsClusterManager } from '../../../runtime/scenes/model-physics-cluster-manager';
import { ModelPhysicsScene } from '../../../runtime/scenes/model-physics-scene';
import { bindCondition, type Condition } from '../../assertions/condition';
import type { Host } from '../../feature';
import { oneOf, refusal } from '../../reading/fault';
import { read } from '../../reading/shapes';
import type { Simulation } from '../../simulation';
import { modelOf } from '../geometry';
import { Actor } from './actor';
import { type DEFINITION, type MACHINE, RAGDOLL } from './definition';
import { fillPoseLayer } from './posing';

type Definition = Read<typeof DEFINITION>;

/** A scene, with the models that have no ragdoll beside it. */
export class ModelHost implements Host {
  readonly scene: ModelPhysicsScene;
  readonly world: RigidBodyWorld;
  readonly instances: ModelInstance[] = [];
  /** With one, the ragdolls live in its scenes, and this one stays empty. */
  clusters: ModelPhysicsClusterManager | null = null;

  constructor({ origin, ...options }: WorldOptions) {
    this.scene = new ModelPhysicsScene(origin, undefined, options);
    this.world = this.scene.world();
  }

  step(seconds: number): void {
    for (const instance of this.instances) instance.animate(seconds);
    this.scene.evaluateFrame(1, seconds);
    this.clusters?.evaluateFrame(1, seconds);
    for (const instance of this.instances) if (!this.home().has(instance)) instance.evaluatePhysicsFrame(1, seconds);
  }

  /** Where ragdolls are attached. */
  home(): ModelPhysicsScene | ModelPhysicsClusterManager {
    return this.clusters ?? this.scene;
  }

  addJoint(joint: PhysicsJoint): void {
    if ([joint.bodyA, joint.bodyB].some((body) => ModelInstance.of(body))) this.scene.addJoint(joint);
    else this.world.add(joint);
  }

  removeJoint(joint: PhysicsJoint): boolean {
    return this.scene.removeJoint(joint) || this.world.remove(joint);
  }

  close(): void {
    this.clusters?.close();
    this.scene.close();
  }
}

/** A game plays on past a faulty machine with a warning. A check must not. */
async function playMachine(actor: Actor, given: Read<typeof MACHINE>, simulation: Simulation): Promise<void> {
  const conditions = new Map<string, Condition>();
  simulation.whenBuilt(() => {
    for (const [id, that] of given.guards) conditions.set(id, bindCondition(that, {}, `guards.${id}`, simulation));
  });
  const faults: string[] = [];
  const checkSound = (): void => {
    if (faults.length > 0) throw refusal(faults[0]);
  };
  const { loadStateMachines } = await import('../../../formats/fsm/library');
  const library = await loadStateMachines(
    given.files.map((file) => simulation.file(file)),
    {
      guards: Object.fromEntries(
        [...given.guards.keys()].map((id) => [id, () => conditions.get(id)?.holds() === true]),
      ),
      actions: Object.fromEntries(given.actions.map((id) => [id, () => undefined])),
      onWarning: (message) => faults.push(message),
    },
  );
  checkSound();
  simulation.afterStep(checkSound);
  const ids = library.machineIds();
  if (given.id === undefined && ids.length !== 1) throw refusal(`its files hold ${ids.length} machines; give an "id"`);
  const id = given.id ?? ids[0];
  const definition = library.machine(id) ?? library.machine(oneOf('state machine', id, ids));
  if (definition !== null) StateMachine.play(actor.instance, definition);
}

function profileOf(model: Model, file: string, given: Read<typeof RAGDOLL>, simulation: Simulation) {
  const [profile, { height }] = [given.profile && simulation.file(given.profile), given];
  return simulation.cached(['profile', file, profile, height], async (): Promise<RagdollProfile> => {
    const { chooseProfile } = await import('../../../formats/profile/choose-profile');
    const chosen = await chooseProfile(model, { profile, height });
    for (const warning of chosen.profile.warnings) simulation.surroundings.warn(warning);
    return chosen.profile;
  });
}

export async function makeActor(given: Definition, simulation: Simulation): Promise<Actor> {
  const { host } = simulation;
  if (!(host instanceof ModelHost)) throw refusal('a module that builds its own world must build its models too');
  if (given.clip && given.stateMachine) throw refusal('it cannot have both "clip" and "stateMachine"');
  if (host.clusters && [...given.ik.values()].some(({ ground }) => ground))
    throw refusal('among "clusters" there is no terrain for a chain to stand on');
  const model = await modelOf(simulation, given.file, given);
  const ragdoll = given.ragdoll === true ? read(RAGDOLL, {}, '') : given.ragdoll;
  const profile = ragdoll && !ragdoll.ownBodies ? await profileOf(model, given.file, ragdoll, simulation) : null;
  if (ragdoll && given.scale !== undefined)
    throw refusal('a ragdoll takes its scale from its profile, or its "height"');

  const instance = new ModelInstance(model);
  const actor = new Actor(instance, host.clusters);
  const scale = profile?.metresPerUnit ?? given.scale ?? model.getData()?.metresPerUnit ?? 1;
  instance.getPoseLayer().setEntity({ position: given.position, rotation: given.rotation, scale });
  if (given.clip) actor.play(given.clip);
  if (given.stateMachine) await playMachine(actor, given.stateMachine, simulation);
  fillPoseLayer(actor, given, simulation);
  instance.evaluatePhysicsFrame(1, 0);
  host.instances.push(instance);
  if (ragdoll) {
    // A ragdoll that was frozen to make room for another would seem to have come to rest.
    host.home().cap().setMaxActive(host.instances.length);
    host.home().attach(instance, profile, { alive: ragdoll.alive, settleAfter: ragdoll.settleAfter ?? Infinity });
  }
  return actor;
}
