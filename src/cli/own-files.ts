/** Our own files are all JSON, as some models are, so one is easily given in place of another. */
import { TumbleboneError } from '../base/errors';
import { valueAt } from '../base/json/lenient-json';
import { MAX_TYPED_BYTES, parseTypedJson } from '../base/json/typed-text';
import { printable } from '../base/text';
import { readWholeFile } from '../formats/files';

const USES = {
  scenario: 'a scenario. Run it with `tumblebone check`',
  results: "a finished job's manifest. Name the job's own file, or one of the files of takes beside this",
  job: 'a job. Run it with `tumblebone bake`, or name one of its models',
  profile: 'a ragdoll profile. Name its model, and give this as the --profile',
  manifest: "a model's manifest. Name the model beside it",
} as const;

type OwnKind = keyof typeof USES;

function kindOfJson(json: unknown): OwnKind | null {
  const has = (key: string): boolean => valueAt(json, key) !== undefined;
  if (has('asset')) return null;
  if (has('expect') || has('baseline')) return 'scenario';
  if (has('tumblebone') && has('job')) return 'results';
  if (has('models')) return 'job';
  if (has('bodies')) return 'profile';
  return has('model_scale') || has('ragdoll') ? 'manifest' : null;
}

async function kindOf(file: string): Promise<OwnKind | null> {
  if (/\.scenario\.(ya?ml|[cm]?js)$/i.test(file)) return 'scenario';
  if (!/\.json[5c]?$/i.test(file)) return null;
  try {
    return kindOfJson(parseTypedJson(await readWholeFile(file, MAX_TYPED_BYTES)));
  } catch {
    // The file's proper reader says what is wrong with it.
    return null;
  }
}

export async function refuseOwnFile(file: string, accepted?: OwnKind): Promise<void> {
  const kind = await kindOf(file);
  if (kind !== null && kind !== accepted)
    throw new TumbleboneError('UNSUPPORTED_FILE', `${printable(file)} is not a model, but ${USES[kind]}`);
}
