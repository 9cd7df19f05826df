import type { ModelInstance } from '../../../runtime/model-instance';
import { type Feature, isInstanceOf, namedThings, thing } from '../../feature';
import { Actor } from './actor';
import { DEFINITION } from './definition';
import { MODEL } from './kind';

export const models: Feature = {
  ...namedThings('models', 'Characters and other models, by name.', DEFINITION, async (given, simulation) =>
    thing(MODEL, await (await import('./model-host')).makeActor(given, simulation)),
  ),
  kinds: [MODEL],
  host: async (_, options) => new (await import('./model-host')).ModelHost(options),
  adopt: (object) => (isInstanceOf<ModelInstance>('ModelInstance', object) ? thing(MODEL, new Actor(object)) : null),
};
