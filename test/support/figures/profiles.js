const { Model, Skeleton } = require('tumblebone');
const { TRUTH } = require('../mannequins');
const { DEGREE } = require('../numbers');

/** A model with no mesh, from rows of [name, parent's name, position in model space]. */
function stickFigure(rows, physicsOf) {
  const indexOf = (name) => rows.findIndex(([other]) => other === name);
  const skeleton = new Skeleton(
    rows.map(([name, parent, position]) => ({
      name,
      parent: parent === null ? null : indexOf(parent),
      translation: position.map((value, axis) => value - (rows[indexOf(parent)]?.[2][axis] ?? 0)),
    })),
  );
  return new Model(skeleton, [], null, { physics: physicsOf?.(skeleton) });
}

/** What a person would type for the mannequin. */
const namesAndRoles = () => Object.entries(TRUTH).map(([part, bone]) => ({ bone, role: part.split(' ').at(-1) }));

const bodyOn = (profile, bone) => profile.bodies.find((body) => body.bone === bone);

/** Swing, least twist and most twist. */
const degreesOf = ({ joint }) => [joint.maxSwing, joint.minTwist, joint.maxTwist].map((angle) => angle / DEGREE);

const totalMass = ({ bodies }) => bodies.reduce((total, { mass }) => total + mass, 0);

module.exports = { stickFigure, namesAndRoles, bodyOn, degreesOf, totalMass };
