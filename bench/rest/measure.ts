/** Whether the automatic ragdolls of real humanoids come to rest unaided, with their knees and elbows in range. */
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { autoProfile, loadModel, NativeBox3D } from 'tumblebone';
import { type Column, makeReport, type Report } from '../report.js';
import { maximum, median } from '../statistics.js';
import { type Drop, dropMany } from './drops.js';

/** This module runs from bench/dist/rest/. */
const DATA = fileURLToPath(new URL('../../../../shared/data/', import.meta.url));

const HUMANOIDS = [
  'gltf/CesiumMan.glb',
  'gltf/RiggedFigure.glb',
  'gltf/RobotExpressive.glb',
  'gltf/gdquest-mannequiny.glb',
  'gltf/kaykit-knight.glb',
  'gltf/kenney-zombie-unreal.glb',
  'gltf/quaternius-rigify-def.glb',
  'gltf/quaternius-unreal-clips.glb',
  'gltf/quaternius-unreal-female.glb',
  'gltf/valid-avatar-meshopt.glb',
  'vrm/Godette_vrm_v4.vrm',
  'vrm/cool_loops.vrm',
];

const DROPS_EACH = 84;
const DEADLINE_SECONDS = 5;
const EVERY_MODEL = 'all';

interface Row {
  model: string;
  engine: string;
  drops: number;
  asleepInTime: number;
  medianSeconds: number;
  degreesPastLimit: number;
}

const COLUMNS: Column<Row>[] = [
  ['Engine', (row) => row.engine],
  ['Model', (row) => row.model],
  ['Falls', (row) => String(row.drops)],
  [`Asleep within ${DEADLINE_SECONDS} s`, (row) => `${((100 * row.asleepInTime) / row.drops).toFixed(1)}%`],
  ['Median s', (row) => row.medianSeconds.toFixed(2)],
  ['Worst knee or elbow, ° past its limit', (row) => row.degreesPastLimit.toFixed(2)],
];

function summarise(model: string, engine: string, drops: Drop[]): Row {
  return {
    model,
    engine,
    drops: drops.length,
    asleepInTime: drops.filter(({ seconds }) => seconds <= DEADLINE_SECONDS).length,
    medianSeconds: median(drops.map(({ seconds }) => seconds)),
    degreesPastLimit: maximum(drops.map(({ degreesPastLimit }) => degreesPastLimit)),
  };
}

export async function measureRest(wanted: readonly string[]): Promise<Report> {
  if (!existsSync(DATA)) return makeReport('Rest', 'Skipped, because ../shared/data is absent.', [], COLUMNS);
  const models = await Promise.all(HUMANOIDS.map((name) => loadModel(DATA + name)));
  const profiles = models.map((model) => autoProfile(model));
  const engines = NativeBox3D.engines().filter(({ name }) => wanted.includes(name));
  const rows = engines.flatMap(({ name }) => {
    const drops = models.map((model, i) => dropMany(model, profiles[i], name, DROPS_EACH, 10_007 * (i + 1)));
    return [...drops.map((each, i) => summarise(HUMANOIDS[i], name, each)), summarise(EVERY_MODEL, name, drops.flat())];
  });
  return makeReport(
    'Rest',
    'Times are simulated, and include the half second of stillness that sleep takes.',
    rows,
    COLUMNS,
  );
}
