/** Ways to make takes, and to see what their keys show. */
const { skinMesh, TakeMaker, Vec3 } = require('tumblebone');
const { poseAt } = require('./keys');
const { range } = require('../numbers');

const takesOf = (model, recipe, count, options) => [...new TakeMaker(model, recipe, options).make(range(count))];

const endOf = (model, take) => poseAt(model, take, take.duration);

/** Every vertex, in model space. */
function skinOf(model, pose) {
  return model.getMeshes().flatMap((mesh) => {
    const positions = skinMesh(mesh, pose);
    return range(positions.length / 3).map((vertex) => Vec3.fromArray(positions, 3 * vertex));
  });
}

/** All of a take, as text that is quick to compare. */
const textOf = (take) =>
  JSON.stringify(take, (_, value) =>
    value instanceof Float32Array ? Buffer.from(value.buffer).toString('hex') : value,
  );

module.exports = { endOf, skinOf, takesOf, textOf };
