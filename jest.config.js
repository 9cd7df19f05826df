/** Tests are plain JavaScript and load dist/, so they exercise what is shipped. `npm test` builds it first. */
module.exports = {
  roots: ['<rootDir>/test'],
  transform: {},
  testTimeout: 120_000,
  maxWorkers: 2,
  globalSetup: '<rootDir>/test/support/announce-skips.js',
  setupFilesAfterEnv: ['<rootDir>/test/support/matchers.js'],
};
