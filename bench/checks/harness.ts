import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Contender } from '../contender.js';
import { parseOptions } from '../options.js';
import { makeReport } from '../report.js';
import { interleave } from '../rounds.js';
import { standings } from '../standings.js';
import { race } from '../stepping/race.js';
import { createPyramid } from '../stepping/scenes.js';

/** An engine whose one body moves 1 m along x in each step, unless it is too idle to tell. */
function stepCounter(name: string, isIdle = false): Contender {
  const build: Contender['build'] = () => {
    let steps = 0;
    return {
      step: () => steps++,
      readTransforms: (out) => isIdle || out.set([steps, 0, 0, 0, 0, 0, 1]),
      prepareRays: () => [],
      close() {},
    };
  };
  return { name, kind: 'npm', settings: '', build, nativeBytes: () => 0 };
}

test('entrants take turns, each opens a round, and the warm-up is dropped', () => {
  let turn = 0;
  assert.deepEqual(
    interleave(['a', 'b'], 2, () => turn++),
    [
      [3, 4],
      [2, 5],
    ],
  );
});

test('a race gives each entrant just the steps asked for, and names one that writes nothing', () => {
  const scenes = [createPyramid(1)];
  const results = race(
    ['a', 'b'].map((name) => ({ contender: stepCounter(name), scenes })),
    45,
    2,
  );
  assert.deepEqual(
    results.map(({ transforms }) => transforms[0]),
    [45, 45],
  );
  assert.throws(() => race([{ contender: stepCounter('Idler', true), scenes }], 1, 1), /Idler failed: .* unwritten/);
});

test('ratios are to the cheapest npm peer, and null without a baseline', () => {
  assert.deepEqual(
    standings([{ kind: 'ours' }, { kind: 'npm' }, { kind: 'npm' }], [1, 8, 4]),
    [4, 0.5, 1].map((ratioToBestNpm) => ({ ratioToBestNpm, ratioToBox3d: null })),
  );
});

test('a report is Markdown, without its empty columns', () => {
  const { text } = makeReport(
    'T',
    'C.',
    [{ name: 'a' }],
    [
      ['Name', (row) => row.name],
      ['Gone', () => null],
      ['ms', () => '1.25'],
    ],
  );
  assert.equal(text, '### T\n\nC.\n\n| Name |   ms |\n| ---- | ---: |\n| a    | 1.25 |');
});

test('scenes and engines are chosen by name', () => {
  const { scenes, engines } = parseOptions(['rays', 'pile', '--engine', 'jolt']);
  assert.deepEqual({ scenes, engines }, { scenes: ['pile', 'rays'], engines: ['jolt'] });
  const runsEndurance = (args: string[]): boolean => parseOptions(args).scenes.includes('endurance');
  assert.deepEqual([[], ['endurance']].map(runsEndurance), [false, true]);
  assert.throws(() => parseOptions(['heap']), /no scene "heap". Choose from take, .*ragdolls, .*pile/);
  assert.throws(() => parseOptions(['--engine', 'toString']), /no engine "toString"/);
});
