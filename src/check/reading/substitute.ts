import { isJsonObject } from '../../base/json/lenient-json';
import { calculate } from '../assertions/expression';
import { at, pathTo } from './fault';
import { NAME } from './shapes';
import { type Parameters, parameter } from './sweep';

const PARAMETER = new RegExp(`^\\$${NAME}$`, 'u');

/** Replaces each "$name" by its value, and each "= formula" by its result. */
export function substitute(value: unknown, path: string, parameters: Parameters): unknown {
  if (Array.isArray(value)) return value.map((each, i) => substitute(each, pathTo(path, i), parameters));
  if (isJsonObject(value)) {
    const entries = Object.entries(value).map(([key, each]) => {
      const isProse = /^(?:sweep|name|description|[$_].*)$/.test(pathTo(path, key));
      return [key, isProse ? each : substitute(each, pathTo(path, key), parameters)];
    });
    return Object.fromEntries(entries);
  }
  if (typeof value !== 'string') return value;
  if (PARAMETER.test(value)) return at(path, () => parameter(value.slice(1), parameters));
  if (!value.startsWith('=')) return value;
  return at(path, () => calculate(value.slice(1), parameters));
}
