/** Tests are plain JavaScript and load dist/, so they exercise what is shipped. `npm test` builds it first. */
module.exports = {
  roots: ['<rootDir>/test'],
  transform: {},
  testTimeout: 120_000,
  // Reaching a global through jest's sandbox is slow enough to rule any loop that calls these.
  sandboxInjectedGlobals: ['Math', 'Number', 'Infinity'],
  maxWorkers: 2,
  globalSetup: '<rootDir>/test/support/announce-skips.js',
  setupFilesAfterEnv: ['<rootDir>/test/support/matchers.js'],
};
