// Writes the schemas that are generated from the readers' JSON types. Run it after `npm run compile`.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(`${process.cwd()}/dist/src/`);
const SCHEMAS = {
  'state-machine': require('./formats/fsm/file-format.js').STATE_MACHINE_SCHEMA,
  'ragdoll-profile': require('./formats/profile/file-format.js').PROFILE_SCHEMA,
  'bake-job': require('./bake/batch/job.js').JOB_SCHEMA,
  'bake-manifest': require('./bake/batch/output/manifest-schema.js').MANIFEST_SCHEMA,
  'bake-receipt': require('./bake/batch/output/receipts.js').RECEIPT_SCHEMA,
  scenario: require('./check/schemas.js').SCENARIO_SCHEMA,
  baseline: require('./check/schemas.js').BASELINE_SCHEMA,
  'mmd-manifest': {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'tumblebone MMD manifest',
    ...require('./formats/mmd/manifest.js').MMD_MANIFEST.schema,
  },
};
for (const [name, schema] of Object.entries(SCHEMAS))
  writeFileSync(`schemas/${name}.schema.json`, JSON.stringify(schema));
