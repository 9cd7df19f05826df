/** The published schemas, made from the shapes that read the files. `npm run schemas` writes them. */
import { isJsonObject } from '../base/json/lenient-json';
import { BASELINE_FILE } from './baselines/file';
import { SCENARIO } from './scenario';

const DIALECT = 'https://json-schema.org/draft/2020-12/schema';
const PARAMETER = { description: 'A parameter of the sweep, or a formula.', type: 'string', pattern: '^[$=]' };

/** Shorter schemas are not worth a reference. */
const SHARED_LENGTH = 60;

type Schema = Readonly<Record<string, unknown>>;

function mapChildren(schema: Schema, change: (child: Schema, key: string) => Schema): Schema {
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (keyword === 'anyOf' && Array.isArray(value)) return [keyword, value.map((each) => change(each, ''))];
    if (!isJsonObject(value)) return [keyword, value];
    if (keyword === 'items' || keyword === 'additionalProperties') return [keyword, change(value, 'item')];
    if (keyword !== 'properties') return [keyword, value];
    return [
      keyword,
      Object.fromEntries(Object.entries(value).map(([key, each]) => [key, change(each as Schema, key)])),
    ];
  });
  return Object.fromEntries(entries);
}

/** Lets a parameter stand for any value, and writes each repeated schema once, under the key where it is first met. */
function withParameters(root: Schema): Schema {
  const uses = new Map<string, number>();
  const count = (schema: Schema): Schema => {
    const text = JSON.stringify(schema);
    uses.set(text, (uses.get(text) ?? 0) + 1);
    return uses.get(text) === 1 ? mapChildren(schema, count) : schema;
  };
  count(root);

  const $defs: Record<string, Schema> = { parameter: PARAMETER };
  const names = new Map<string, string>();
  const widen = (schema: Schema, key: string): Schema => {
    const { description, ...rest } = mapChildren(schema, share);
    const takesText = [schema.type ?? (schema.enum || 'const' in schema || schema.anyOf ? [] : 'string')]
      .flat()
      .includes('string');
    return takesText || key === ''
      ? { description, ...rest }
      : { description, anyOf: [rest, { $ref: '#/$defs/parameter' }] };
  };
  const share = (schema: Schema, key: string): Schema => {
    const text = JSON.stringify(schema);
    if (uses.get(text) === 1 || text.length < SHARED_LENGTH) return widen(schema, key);
    if (!names.has(text)) {
      const name = key in $defs || key === '' ? `${key || 'choice'}${names.size}` : key;
      names.set(text, name);
      $defs[name] = {};
      $defs[name] = widen(schema, name);
    }
    return { $ref: `#/$defs/${names.get(text)}` };
  };
  return { ...widen(root, ''), $defs };
}

export const SCENARIO_SCHEMA = {
  $schema: DIALECT,
  title: 'tumblebone scenario',
  ...withParameters({ ...SCENARIO.schema }),
};
export const BASELINE_SCHEMA = { $schema: DIALECT, title: 'tumblebone baseline', ...BASELINE_FILE.schema };
