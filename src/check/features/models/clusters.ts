/** Ragdolls in the scenes of a cluster manager, in place of one world. */
import { described, optional, type Read } from '../../../base/json/json-type';
import { quote } from '../../../base/text';
import { LENGTH, TIME } from '../../../base/units';
import type { ModelPhysicsClusterManager } from '../../../runtime/scenes/model-physics-cluster-manager';
import type { ModelPhysicsScene } from '../../../runtime/scenes/model-physics-scene';
import { type Feature, type Kind, thing } from '../../feature';
import { numberOf } from '../../quantity';
import { PLAIN } from '../../reading/dimensions';
import { Fault, refusal } from '../../reading/fault';
import { amount, fields, seconds } from '../../reading/shapes';
import { tuneWorld } from '../world';
import { MODEL } from './kind';

const radius = optional(amount(LENGTH, 0));

const SECTION = fields({
  ground: optional(described('The height of a ground in every scene.', amount(LENGTH))),
  clusterRadius: radius,
  splitRadius: radius,
  lookAheadSeconds: optional(seconds),
  splitGraceSeconds: optional(seconds),
  reanchorDistance: radius,
});

const CLUSTERED_WORLD: Kind<ModelPhysicsClusterManager> = {
  noun: 'world of clusters',
  members: (manager, simulation) => ({
    time: numberOf(TIME, () => simulation.tick / simulation.hertz()),
    sceneCount: numberOf(PLAIN, () => manager.scenes().length),
  }),
};

export const clusters: Feature<Read<typeof SECTION>> = {
  key: 'clusters',
  shape: described('Puts the models in a cluster manager. There can then be nothing but models.', SECTION),
  kinds: [],
  async build({ ground, ...rules }, simulation) {
    const { host, world, things, settings } = simulation;
    if (!(host instanceof (await import('./model-host')).ModelHost)) throw refusal('it needs "models", and no build()');
    const { ModelPhysicsClusterManager } = await import('../../../runtime/scenes/model-physics-cluster-manager');
    const environment = (scene: ModelPhysicsScene): void => {
      if (settings) tuneWorld(scene.world(), settings);
      if (ground !== undefined) scene.addGroundPlane(ground);
    };
    const options = { engine: world.engine(), hertz: simulation.hertz(), threads: settings?.threads };
    host.clusters = new ModelPhysicsClusterManager({ ...rules, ...options, environment });
    // The scenario's own world stays empty, so whatever looked at it would pass any bound.
    things.set('world', thing(CLUSTERED_WORLD, host.clusters));
    simulation.whenBuilt(() => {
      const [name] = [...things].find(([, { kind }]) => kind !== MODEL && kind !== CLUSTERED_WORLD) ?? [];
      if (name !== undefined) throw new Fault('clusters', `clusters hold only models, and ${quote(name)} is none`);
    });
  },
};
