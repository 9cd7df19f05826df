// Writes the schemas that are generated from the readers' shapes. Run it after `npm run compile`.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const { STATE_MACHINE_SCHEMA } = createRequire(import.meta.url)(`${process.cwd()}/dist/src/formats/fsm/shapes.js`);
writeFileSync('schemas/state-machine.schema.json', JSON.stringify(STATE_MACHINE_SCHEMA));
