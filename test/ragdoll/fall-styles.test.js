const { bakeFalls, FALL_STYLES, Vec3 } = require('tumblebone');
const { describeEngines } = require('../support/engines');
const { loadMannequin } = require('../support/mannequins');
const { useFigures } = require('../support/figures/muscles');

const DEGREES = 180 / Math.PI;

describeEngines('a style of falling', ({ engine }) => {
  const spawn = useFigures(engine);

  /** Shoved forward in the chest. */
  const fall = (style, { seed = 1, ...options } = {}) => {
    const figure = spawn(options);
    const at = (bone) => figure.ragdoll.body(bone).position();
    figure.ragdoll.start([0, 0, 60], at('chest'));
    expect(figure.muscles.play(style, seed)).toBe(true);
    const turnOf = (bone) => figure.ragdoll.body(bone).rotation();
    const turnBetween = (a, b) => turnOf(a).multiply(turnOf(b).invert()).toRotationVector().length() * DEGREES;
    /** Null if it never does. */
    const firstTime = (...conditions) => {
      const times = conditions.map(() => null);
      figure.play(2.5, (seconds) => {
        for (const [i, holds] of conditions.entries()) if (holds()) times[i] ??= seconds;
      });
      return times;
    };
    return { ...figure, at, turnBetween, firstTime };
  };

  test('stagger takes steps with both feet, and stays up far longer than limp', () => {
    const [limp, reeling] = [fall('limp'), fall('stagger')];
    const [limpDown] = limp.firstTime(() => limp.at('hips').y < 0.5);
    const hasStepped = (foot) => () =>
      reeling.at(foot).z > 0.3 && reeling.at(foot).y < 0.15 && reeling.at('hips').y > 0.7;
    const [down, left, right] = reeling.firstTime(
      () => reeling.at('hips').y < 0.5,
      hasStepped('foot.L'),
      hasStepped('foot.R'),
    );
    expect(down).toBeGreaterThan(limpDown + 0.4);
    expect([left, right]).not.toContain(null);
    expect(left).not.toBe(right);
  });

  test('stiff goes over in one piece, and crumple folds', () => {
    const bendsOf = (style) => {
      const { play, turnBetween } = fall(style);
      let [knee, back] = [0, 0];
      play(1, () => {
        knee = Math.max(knee, turnBetween('thigh.L', 'shin.L'));
        back = Math.max(back, turnBetween('hips', 'chest'));
      });
      return { knee, back };
    };
    const [stiff, crumple] = [bendsOf('stiff'), bendsOf('crumple')];
    expect(stiff.knee).toBeLessThan(20);
    expect(stiff.back).toBeLessThan(20);
    expect(crumple.knee).toBeGreaterThan(90);
    expect(crumple.back).toBeGreaterThan(30);
  });

  test('brace has both hands on the ground ahead while the head is still well above it', () => {
    const { play, at } = fall('brace');
    let headLevel = null;
    const isDown = (hand) => at(hand).y < 0.2 && at(hand).z > at('hips').z + 0.2;
    play(1.5, () => (headLevel ??= isDown('hand.L') && isDown('hand.R') ? at('head').y : null));
    expect(headLevel).toBeGreaterThan(0.35);
  });

  test.each(FALL_STYLES)('%s ends limp, lying and settled', (style) => {
    const { ragdoll, muscles, play, at } = fall(style);
    expect(muscles.style()).toBe(style);
    play(6);
    expect([ragdoll.state(), muscles.style(), muscles.strength('head')]).toEqual(['settled', 'limp', 0]);
    expect(at('head').y).toBeLessThan(0.4);
  });

  test('with no ground, stagger does not walk on air', () => {
    const { play, at } = fall('stagger', { hasGround: false });
    const start = at('hips');
    play(0.6);
    expect(start.sub(at('hips')).dot(Vec3.Y)).toBeGreaterThan(1.5);
  });

  test('what has no limbs crumples instead of staggering or bracing', () => {
    const edit = (profile) => {
      const trunk = profile.bodies.filter(({ side }) => side === null);
      return { ...profile, bodies: trunk.map((body) => ({ ...body, ignores: [] })) };
    };
    const [crumple, ...others] = ['crumple', 'stagger', 'brace', 'limp'].map((style) => {
      const { ragdoll, play } = fall(style, { edit });
      play(0.3);
      return ragdoll.world().stateHash();
    });
    expect(others.map((hash) => hash === crumple)).toEqual([true, true, false]);
  });

  test('the seed decides it', () => {
    const [first, again, other] = [1, 1, 2].map((seed) => {
      const { ragdoll, play } = fall('stagger', { seed });
      play(0.5);
      return ragdoll.world().stateHash();
    });
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  test('it needs a fall, and ends at a reset or when a strength is set', () => {
    expect(spawn().muscles.play('stiff')).toBe(false);
    for (const stop of [({ ragdoll }) => ragdoll.reset(), ({ muscles }) => muscles.setStrength(0.5, 'head')]) {
      const figure = fall('stagger');
      figure.play(0.1);
      stop(figure);
      figure.play(0.05);
      const { muscles } = figure;
      expect([muscles.style(), muscles.strength('l_thigh'), muscles.pinStrength('pelvis')]).toEqual(['limp', 0, 0]);
    }
  });

  test('a bake takes it', async () => {
    const model = await loadMannequin();
    const [limp, stagger] = ['limp', 'stagger'].map((style) => bakeFalls(model, { engine, style })[0]);
    expect(stagger).toMatchObject({ rested: true, lying: true });
    expect([limp.report.style, stagger.report.style]).toEqual(['limp', 'stagger']);
    expect(stagger.report.secondsToRest).not.toBe(limp.report.secondsToRest);
    expect(() => bakeFalls(model, { style: 'stif' })).toFailWith('INVALID_ARGUMENT', /did you mean "stiff"/);
  });
});
