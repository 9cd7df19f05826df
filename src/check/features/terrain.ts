import { described, listOf, numberIn, optional, type Read } from '../../base/json/json-type';
import { LENGTH } from '../../base/units';
import { StaticCollider } from '../../physics/bodies/static-collider';
import { StaticEnvironmentMesh } from '../../physics/environment/static-environment-mesh';
import { action, type Feature, type Kind, namedThings, type Thing, thing } from '../feature';
import { numberOf } from '../quantity';
import { PLAIN } from '../reading/dimensions';
import { refusal } from '../reading/fault';
import { amount, direction, fields, layer, onlyKey, point, yes } from '../reading/shapes';
import type { Simulation } from '../simulation';
import { GEOMETRY, GEOMETRY_KEYS, shapesOf } from './geometry';
import { bodyOf, contactMembers } from './measures';

const CELL = fields({
  position: point,
  boxes: optional(described('Least x, y, z, then greatest.', listOf(listOf(amount(LENGTH), 6))), [[0, 0, 0, 1, 1, 1]]),
});

const TERRAIN = fields({
  ground: optional(described('The height of a level plane.', amount(LENGTH))),
  plane: optional(fields({ normal: direction, offset: optional(amount(LENGTH), 0) })),
  cells: optional(described('Terrain that actions can change a cell at a time.', listOf(CELL))),
  ...GEOMETRY,
  position: optional(point),
  friction: optional(numberIn(0), 0.8),
  restitution: optional(numberIn(0, 1), 0),
  layer: optional(layer),
});

const COLLIDER: Kind<StaticCollider> = {
  noun: 'piece of terrain',
  members: (collider, simulation) => contactMembers(() => [collider.body], simulation),
  actions: {
    remove: action(yes, (collider, _, { world }) => world.remove(collider)),
    add: action(yes, (collider, _, { world }) => world.add(collider)),
    friction: action(numberIn(0), (collider, friction) => collider.friction(friction)),
  },
  absence: (collider) => (collider.id() === null ? 'has been removed' : null),
  solids: (collider) => [collider],
};

const CELLS: Kind<StaticEnvironmentMesh> = {
  noun: 'terrain of cells',
  members: (mesh, simulation) => ({
    ...contactMembers(() => mesh.colliders().map(bodyOf), simulation),
    cellCount: numberOf(PLAIN, () => mesh.cellCount()),
  }),
  actions: {
    putCell: action(CELL, (mesh, { position, boxes }) => mesh.putCell(position, boxes)),
    removeCell: action(point, (mesh, position) => mesh.removeCell(position)),
  },
  absence: (mesh) => (mesh.closed() ? 'has been closed' : null),
  solids: (mesh) => mesh.colliders(),
};

async function makeTerrain(given: Read<typeof TERRAIN>, simulation: Simulation): Promise<Thing> {
  const { world } = simulation;
  const { ground, plane, cells, position, friction, restitution } = given;
  const key = onlyKey(given, ['ground', 'plane', 'cells', ...GEOMETRY_KEYS]);
  if (position && ['ground', 'plane', 'cells'].includes(key)) throw refusal(`"position" does not go with "${key}"`);
  if (cells !== undefined) {
    if (given.layer !== undefined) throw refusal('"layer" does not go with "cells"');
    const mesh = world.addEnvironmentMesh(friction, restitution);
    for (const cell of cells) mesh.putCell(cell.position, cell.boxes);
    return thing(CELLS, mesh);
  }
  const collider =
    key === 'ground' || key === 'plane'
      ? world.addPlaneCollider(plane?.normal ?? [0, 1, 0], plane?.offset ?? ground ?? 0, friction, restitution)
      : world.addStaticCollider(await shapesOf(given, simulation), friction, restitution, position);
  return thing(COLLIDER, given.layer === undefined ? collider : collider.layer(given.layer));
}

export const terrain: Feature = {
  ...namedThings('terrain', 'What never moves, by name.', TERRAIN, makeTerrain),
  kinds: [COLLIDER, CELLS],
  adopt(object) {
    if (object instanceof StaticCollider) return thing(COLLIDER, object);
    return object instanceof StaticEnvironmentMesh ? thing(CELLS, object) : null;
  },
};
