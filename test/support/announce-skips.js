const { NativeBox3D } = require('tumblebone');
const { CHROMIUM } = require('./chromium');
const { hasShared, OTHER_NODE } = require('./environment');
const { REDIS_SERVER } = require('./redis');

module.exports = () => {
  if (!hasShared) console.warn('\nSkipping the tests on real files: ../shared/data is absent.');
  if (CHROMIUM === undefined) console.warn('\nSkipping the tests in a browser: there is no chromium on PATH.');
  if (REDIS_SERVER === undefined) console.warn('\nSkipping the tests on a queue: there is no redis-server on PATH.');
  if (!OTHER_NODE) console.warn('\nSkipping the tests on a second Node: TUMBLEBONE_OTHER_NODE does not name one.');
  if (!NativeBox3D.engines().some(({ name }) => name === 'box3d')) {
    console.warn('\nSkipping the tests on official Box3D: it is not linked. Set BOX3D_ROOT to run them.');
  }
};
