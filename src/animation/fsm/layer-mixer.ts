import type { Namespace } from '../../base/formulas/namespace';
import { Fraction } from '../../base/math/slerp';
import type { Playhead } from '../../model/animation-library';
import { BoneSwitches } from '../../model/bone-switches';
import type { Model } from '../../model/model';
import { NamedChannels } from '../../model/named-channels';
import { PoseBuffer } from '../../model/pose-buffer';
import type { PoseLayout } from '../../model/pose-layout';
import type { Binding } from './binding';
import { addPose, blendPose } from './blend';
import { LAYER_MODES } from './definition';
import type { Playback } from './fade-stack';
import type { LayerPlayer } from './layer-player';

/** Working room, which all the machines on one model share. */
interface Scratch {
  readonly rest: PoseBuffer;
  readonly layer: PoseBuffer;
  readonly incoming: PoseBuffer;
}

/** The channels that cannot be blended. A pose has them too. */
interface Discrete {
  readonly frames: NamedChannels<number>;
  readonly ikSwitches: NamedChannels<boolean>;
  readonly physicsSwitches: BoneSwitches;
}

interface LayerChannels<Owner> extends Discrete {
  readonly player: LayerPlayer<Owner>;
  readonly bones: Int32Array;
}

const scratchByLayout = new WeakMap<PoseLayout, Scratch>();
const fraction = new Fraction();
const playhead: Playhead = { seconds: 0.5 };

function scratchFor(layout: PoseLayout): Scratch {
  const scratch = scratchByLayout.get(layout) ?? {
    rest: new PoseBuffer(layout),
    layer: new PoseBuffer(layout),
    incoming: new PoseBuffer(layout),
  };
  scratchByLayout.set(layout, scratch);
  return scratch;
}

function clearDiscrete({ frames, ikSwitches, physicsSwitches }: Discrete): void {
  frames.clear();
  ikSwitches.clear();
  physicsSwitches.clear();
}

function overlayDiscrete(under: Discrete, over: Discrete, overWins: boolean): void {
  under.frames.overlay(over.frames, overWins);
  under.ikSwitches.overlay(over.ikSwitches, overWins);
  under.physicsSwitches.overlay(over.physicsSwitches, overWins);
}

/**
 * Turns the layers of one machine into a pose of one model. Each state is sampled over a copy of what lies beneath its
 * layer, so a channel that it does not drive blends to that, and no record of driven channels is needed.
 */
export class LayerMixer<Owner> {
  readonly #scratch: Scratch;
  readonly #inPoseOrder: readonly LayerChannels<Owner>[];
  /** Frames and switches cannot add up: the last layer to set one wins, and overrides come last. */
  readonly #inSwitchOrder: readonly LayerChannels<Owner>[];

  constructor(
    players: readonly LayerPlayer<Owner>[],
    readonly model: Model,
    readonly binding: Binding<Owner>,
    private readonly namespace: Namespace,
  ) {
    const layers = players.map((player) => ({
      player,
      bones: player.graph.mask.indicesIn(model.getSkeleton()),
      frames: new NamedChannels<number>(),
      ikSwitches: new NamedChannels<boolean>(),
      physicsSwitches: new BoneSwitches(model.getSkeleton().bones.length),
    }));
    const overrides = ({ player }: LayerChannels<Owner>): number => Number(player.graph.mode === 'override');
    this.#scratch = scratchFor(model.poseLayout);
    this.#inPoseOrder = LAYER_MODES.flatMap((mode) => layers.filter(({ player }) => player.graph.mode === mode));
    this.#inSwitchOrder = layers.toSorted((a, b) => overrides(a) - overrides(b));
  }

  /** A partial tick past 1 looks ahead. */
  mix(partialTick: Fraction, pose: PoseBuffer): void {
    for (let i = 0; i < this.#inPoseOrder.length; i++) this.#mixLayer(this.#inPoseOrder[i], partialTick, pose);
    for (let i = 0; i < this.#inSwitchOrder.length; i++) overlayDiscrete(pose, this.#inSwitchOrder[i], true);
    pose.markChanged();
  }

  #mixLayer(channels: LayerChannels<Owner>, partialTick: Fraction, pose: PoseBuffer): void {
    const { player, bones } = channels;
    const { rest, layer, incoming } = this.#scratch;
    clearDiscrete(channels);
    if (player.weight === 0) return;

    const isAdditive = player.graph.mode === 'additive';
    this.#sampleStack(channels, partialTick, isAdditive ? rest : pose);
    fraction.value = player.weight;
    if (isAdditive) {
      incoming.copyContinuous(rest);
      blendPose(incoming, layer, bones, fraction);
      addPose(pose, incoming, bones);
    } else {
      blendPose(pose, layer, bones, fraction);
    }
  }

  #sampleStack(channels: LayerChannels<Owner>, partialTick: Fraction, beneath: PoseBuffer): void {
    const { player, bones } = channels;
    const { layer, incoming } = this.#scratch;
    const { playbacks } = player.stack;
    for (let i = 0; i < playbacks.length; i++) {
      const { fade, previousFade } = playbacks[i];
      const sampled = i === 0 ? layer : incoming;
      this.#sampleState(playbacks[i], partialTick, beneath, sampled);
      fraction.value = Math.min(1, fade + (1 - partialTick.value) * (previousFade - fade));
      if (i > 0) blendPose(layer, incoming, bones, fraction);
      if (fraction.value === 1) clearDiscrete(channels);
      overlayDiscrete(channels, sampled, fraction.value >= 0.5);
    }
  }

  #sampleState(
    { state, time, previousTime }: Playback<Owner>,
    partialTick: Fraction,
    beneath: PoseBuffer,
    out: PoseBuffer,
  ): void {
    out.copyContinuous(beneath);
    clearDiscrete(out);
    for (let i = 0; i < state.poses.length; i++) state.poses[i].applyTo(out);

    const bound = this.binding.clips.get(state);
    if (bound === undefined) return;
    playhead.seconds = time + (1 - partialTick.value) * (previousTime - time);
    bound.toClipTime(playhead, state.loops);
    bound.clip.sampleOver(out, playhead, this.namespace);
  }
}
