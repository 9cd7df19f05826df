const { AnimationClip, State, StateMachineDefinition } = require('tumblebone');

const machineWith = (variable) =>
  new StateMachineDefinition({
    id: 'a',
    variables: [variable],
    layers: [{ id: 'body', initialState: 'idle', states: [new State('idle')] }],
  });

test.each([
  ['durationSeconds', () => new AnimationClip({ id: 'a', durationSecond: 2 })],
  ['namespace', () => new AnimationClip({ id: 'a' }, { nameSpace: null })],
  ['channel', () => new AnimationClip({ id: 'a', functions: [{ bone: 'b', chanel: 'rotate' }] })],
  ['default', () => machineWith({ name: 'speed', defualt: 1 })],
])('a misspelling of %s is refused', (key, make) => {
  expect(make).toFailWith('INVALID_ARGUMENT', new RegExp(`did you mean "${key}"`));
});
