/** Restores a snapshot before anything has loaded the gameplay room, and plays on. */
const { readFileSync } = require('node:fs');
const { RigidBodyWorld } = require('tumblebone');

const [file, engine, ticks] = process.argv.slice(2);
const world = RigidBodyWorld.create({ engine });
world.restore(readFileSync(file));
const restored = world.stateHash();
world.setCollisionEnvironment(require('../gameplay/voxels').level().terrain);
console.log(JSON.stringify({ restored, played: require('../gameplay/village').play(world, Number(ticks)) }));
