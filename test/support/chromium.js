const { existsSync } = require('node:fs');
const { delimiter, join } = require('node:path');

const CHROMIUM = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** It draws WebGL in software, and asks nothing of the network for itself. */
function launchChromium() {
  const args = [
    '--enable-unsafe-swiftshader',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-quic',
  ];
  return require('playwright-core').chromium.launch({ executablePath: CHROMIUM, args });
}

module.exports = { CHROMIUM, launchChromium };
