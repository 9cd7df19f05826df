import { invalidArgument } from '../src/base/checks';
import { TumbleboneError } from '../src/base/errors';
import type { EngineInfo } from './addon';
import { requireAddon } from './load';

export interface EngineOptions {
  /** 'embedded' or 'box3d'. By default TUMBLEBONE_ENGINE, else Box3D if it is linked. */
  readonly engine?: string;
  /** One of `NativeBox3D.simdLevels()`. By default TUMBLEBONE_SIMD, else the widest. */
  readonly simd?: string;
}

export interface EngineChoice {
  readonly engine: EngineInfo;
  readonly engineIndex: number;
  readonly simd: string;
  readonly simdIndex: number;
}

let builtIn: { engines: EngineInfo[]; simdLevels: string[] } | undefined;

function pick(names: string[], given: string | undefined, option: string, variable: string): number {
  const name = given ?? (process.env[variable] || names[0]);
  const index = names.indexOf(name);
  if (index >= 0) return index;
  if (option === 'engine' && name === 'box3d') {
    const advice = 'Set BOX3D_ROOT to an installation of it and run `npm rebuild tumblebone`, or use "embedded".';
    throw new TumbleboneError('ENGINE_UNAVAILABLE', `Official Box3D is not linked into this build. ${advice}`);
  }
  throw invalidArgument(given === undefined ? variable : option, names.join(' or '), name);
}

export function chooseEngine(options: EngineOptions): EngineChoice {
  const addon = requireAddon();
  builtIn ??= { engines: addon.engines(), simdLevels: addon.simdLevels() };
  const { engines, simdLevels } = builtIn;
  const engineNames = engines.map(({ name }) => name);
  const engineIndex = pick(engineNames, options.engine, 'engine', 'TUMBLEBONE_ENGINE');
  const simdIndex = pick(simdLevels, options.simd, 'simd', 'TUMBLEBONE_SIMD');
  return { engine: engines[engineIndex], engineIndex, simd: simdLevels[simdIndex], simdIndex };
}
