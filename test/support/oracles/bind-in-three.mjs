// Plays the first clip of one file on the model of another, by names: node bind-in-three.mjs MODEL CLIPS SECONDS
// It prints the world position of each of the model's nodes.
import { AnimationMixer, Vector3 } from 'three';
import { loadInThree } from './load-in-three.mjs';

const [modelFile, clipFile, seconds] = process.argv.slice(2);
const [{ scene, parser }, { animations }] = await Promise.all([modelFile, clipFile].map(loadInThree));
const mixer = new AnimationMixer(scene);
mixer.clipAction(animations[0]).play();
mixer.setTime(Number(seconds));
const nodes = await parser.getDependencies('node');
console.log(JSON.stringify(nodes.map((node) => node.getWorldPosition(new Vector3()).toArray())));
