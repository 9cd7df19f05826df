/** What each thread of a pool runs. */
import { type ErrorCode, TumbleboneError } from '../../base/errors';
import { bakeLot, makeTakes } from './bake-lot';
import type { Lot } from './lot';
import { type ModelSpec, PreparedModelCache } from './prepared-model';

const models = new PreparedModelCache();

const TASKS = {
  bake: async ({ rig, ...lot }: Lot & { rig?: string }) => bakeLot(await models.open(lot.spec, rig), lot),
  make: async (order: { spec: ModelSpec; rig?: string; numbers: readonly number[] }) =>
    makeTakes(await models.open(order.spec, order.rig), order.numbers),
};

export type Tasks = typeof TASKS;

/** An error that crosses between threads loses its class and its code. */
export type Outcome<Value> = { value: Value } | { code: ErrorCode; message: string };

export default async function perform({ task, input }: { task: keyof Tasks; input: never }): Promise<Outcome<unknown>> {
  try {
    return { value: await TASKS[task](input) };
  } catch (error) {
    if (error instanceof TumbleboneError) return { code: error.code, message: error.message };
    throw error;
  }
}
