import type { EngineInfo } from '../../../binding/addon';
import { packageVersion } from '../../base/package-info';

/** The code that makes a take. Two builds that are equal give the same bytes. */
export interface Build {
  readonly tumblebone: string;
  readonly engine: { readonly name: string; readonly version: string };
}

export function buildWith({ name, version }: EngineInfo): Build {
  return { tumblebone: packageVersion(), engine: { name, version } };
}

export function describeBuild({ tumblebone, engine }: Build): string {
  return `tumblebone ${tumblebone} with ${engine.name} ${engine.version}`;
}
