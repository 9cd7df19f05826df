/** From the start of a process to the end of a world's first step, beside a Node that does nothing. */
import { execFileSync } from 'node:child_process';
import { fromRoot } from '../bake/run-process.js';
import { type Column, makeReport, type Report } from '../report.js';
import { interleave } from '../rounds.js';
import { median } from '../statistics.js';

const NAMES = '{ GenericRigidBody, RigidBodyWorld }';
const FIRST_STEP = `
  const world = RigidBodyWorld.create({ engine: 'embedded' });
  world.addGroundPlane(0);
  world.add(GenericRigidBody.sphere(0.3, 2).at(0, 4, 0));
  world.step(1 / 60);`;

interface Program {
  name: string;
  type: 'commonjs' | 'module';
  code: string;
}

/** The first of each type is what the others are compared with. */
const PROGRAMS: Program[] = [
  { name: 'bare Node', type: 'commonjs', code: '' },
  { name: '`require`', type: 'commonjs', code: `const ${NAMES} = require('tumblebone'); ${FIRST_STEP}` },
  { name: 'bare Node, as a module', type: 'module', code: '' },
  {
    name: '`import` of tumblebone/physics',
    type: 'module',
    code: `import ${NAMES} from 'tumblebone/physics'; ${FIRST_STEP}`,
  },
  { name: '`import` of the root', type: 'module', code: `import ${NAMES} from 'tumblebone'; ${FIRST_STEP}` },
];

interface Row {
  name: string;
  milliseconds: number;
  overBareNodeMs: number;
}

const COLUMNS: Column<Row>[] = [
  ['Program', (row) => row.name],
  ['ms', (row) => row.milliseconds.toFixed(0)],
  ['Over bare Node, ms', (row) => row.overBareNodeMs.toFixed(0)],
];

/** Node's clock starts with its process. */
function timeProgram({ type, code }: Program): number {
  const args = [`--input-type=${type}`, '-e', `${code} const end = process.uptime(); console.log(String(end));`];
  return 1000 * Number(execFileSync(process.execPath, args, { cwd: fromRoot('bench'), encoding: 'utf8' }));
}

export function measureStart(rounds: number): Report {
  const times = interleave(PROGRAMS, rounds, timeProgram).map(median);
  const rows = PROGRAMS.map(({ name, type }, i) => ({
    name,
    milliseconds: times[i],
    overBareNodeMs: times[i] - times[PROGRAMS.findIndex((program) => program.type === type)],
  }));
  return makeReport('Start to first step', `Rounds: ${rounds}.`, rows, COLUMNS);
}
