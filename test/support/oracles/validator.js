const { readFile } = require('node:fs/promises');
const { join } = require('node:path');
const { validateBytes } = require('gltf-validator');

/** The errors and warnings that Khronos's validator finds, each as its code and place. */
async function validatorComplaints(bytes, folder) {
  const externalResourceFunction = (uri) => readFile(join(folder, decodeURIComponent(uri)));
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0, externalResourceFunction });
  return issues.messages.filter(({ severity }) => severity <= 1).map(({ code, pointer }) => `${code} ${pointer}`);
}

module.exports = { validatorComplaints };
