import { aboveZero, described, type JsonType, optional, type Read } from '../../base/json/json-type';
import { refusal } from '../reading/fault';
import { converted, fields, keyed, seconds, yes } from '../reading/shapes';

/** It is read once the quantity, and so its unit, is known. */
const tolerance: JsonType<unknown> = { schema: { type: ['number', 'string'] }, read: (value) => value };

export const BASELINE_REQUEST = described(
  'Compares each run with NAME.baseline.json, which only --update writes.',
  converted(
    fields({
      track: optional(
        described('Paths, each with its tolerance, or "exact" for a flag or a name.', keyed(tolerance)),
        {},
      ),
      exact: optional(described("Compares the world's state hash too.", yes)),
      every: optional(described('The time between samples.', aboveZero(seconds)), '0.25 s'),
    }),
    (given) => {
      if (given.track.size === 0 && !given.exact) throw refusal('it needs something to "track", or "exact": true');
      return given;
    },
  ),
);

export type BaselineRequest = Read<typeof BASELINE_REQUEST>;
