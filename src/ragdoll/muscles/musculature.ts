import { Frame } from '../../base/math/frame';
import { copyRotation } from '../../base/math/in-place-rotations';
import { copy } from '../../base/math/in-place-vectors';
import type { RigidBodyWorld } from '../../physics/rigid-body-world';
import { paceOf } from '../profile/stature';
import { BodyTargets, JUMP_SPEED } from '../rig/body-targets';
import type { ProfileRig } from '../rig/profile-rig';
import type { StepListener } from '../rig/rig';
import type { Subject } from '../subject';
import type { WorldPresence } from '../world-presence';
import { fitMuscle, fitPin } from './fit';
import { MassData } from './mass-data';
import { Timing } from './pull';
import { LIMB_ROLES } from './regions';
import { Segment } from './segment';

/** Something that sets the segments' goals, places and strengths in place of the animation. */
export interface Director {
  /** Runs before each fixed step. Returns false once it has finished. */
  step(seconds: number): boolean;
}

/** As a share of the height: about as far as a foot goes in one step of the world. */
const IN_POSE = 0.05;

const lastRoot = new Frame();

/** Works a ragdoll's muscles and pins as its world steps. */
export class Musculature implements StepListener {
  readonly segments: Segment[] = [];
  director: Director | null = null;
  /** For each body, as it last went limp or recovered. */
  masses: readonly MassData[] = [];
  readonly #timing: Timing;
  readonly #targets: BodyTargets;
  readonly #gives: number[];
  #boundTo: readonly boolean[] | null = null;
  #isIdle = true;
  #progress = 0;
  #hasPlaces = false;

  constructor(
    readonly rig: ProfileRig,
    private readonly presence: WorldPresence,
    private readonly subject: Subject,
    readonly height: number,
  ) {
    for (const [i, body] of rig.bodies.entries()) {
      const isLimb = LIMB_ROLES.includes(rig.plans[i].role);
      this.segments.push(new Segment(body, this.segments[rig.parts.parents[i]] ?? null, isLimb));
    }
    this.#timing = new Timing(1 / Math.min(1, paceOf(height)));
    this.#targets = new BodyTargets(rig.attachments, rig.metresPerUnit);
    this.#gives = rig.bodies.map(() => 0);
    presence.listeners = [...presence.listeners, this];
  }

  world(): RigidBodyWorld {
    return this.presence.host.world;
  }

  isFalling(): boolean {
    return this.presence.isInWorld && this.rig.isWhollyLimp();
  }

  /** Call it before changing a strength. */
  activate(): void {
    this.world().core.native.open();
    this.bind();
    if (!this.#isIdle) return;
    this.#isIdle = false;
    this.#restart();
  }

  /** With null, the strengths and the pins of the last director go with it. */
  direct(director: Director | null): void {
    if (director === null) {
      if (this.director === null) return;
      for (const { strength, pinStrength } of this.segments)
        for (const curve of [strength, pinStrength]) curve.fadeTo(0);
    }
    this.director = director;
    this.#restart();
  }

  /** Fits muscles and pins to the joints, if those have been made anew. */
  bind(): void {
    const { rig, segments } = this;
    if (this.#boundTo === rig.isLimp || !this.presence.isInWorld) return;
    this.#boundTo = rig.isLimp;
    this.direct(null);
    this.#timing.read(this.world().core.native);
    const masses = rig.bodies.map((body) => new MassData(body));
    const links = segments.map(({ armature }, i) => ({ data: masses[i], armature }));
    for (const [i, segment] of segments.entries()) {
      const isInBranch = rig.parts.branchFrom(i);
      const [branch, joint] = [masses.filter((_, body) => isInBranch[body]), rig.parentJoints[i]];
      segment.pin?.release(this.world());
      segment.pin = rig.isLimp[i] ? fitPin(links[i], branch, masses) : null;
      segment.muscle = joint && fitMuscle(joint, [links[rig.parts.parents[i]], links[i]], branch, this.#timing);
    }
    this.masses = masses;
  }

  beginFrame(seconds: number): void {
    this.#progress = 0;
    if (this.#isIdle) return;
    this.bind();
    if (this.director === null) this.#targets.update(this.subject.animationTarget(), this.subject.placement, seconds);
    this.#showGive();
  }

  beforeFixedStep(progress: number): void {
    if (this.#isIdle) return;
    const { segments, rig } = this;
    const world = this.world();
    const timing = this.#timing;
    this.bind();
    timing.read(world.core.native);
    if (this.director?.step(timing.stepSeconds) === false) this.direct(null);
    // A world that is stepped with no new frame must not play the last one again.
    this.#progress = Math.max(this.#progress, progress);
    if (this.director === null) this.#readAnimation();

    for (let i = 0; i < segments.length; i++) segments[i].advance(timing, this.director === null);
    let isSpent = this.director === null;
    for (let i = 0; i < segments.length; i++) {
      const segment = segments[i];
      segment.drive(world, timing);
      rig.setPassing(segment.body, segment.isPassing());
      isSpent &&= segment.isSpent();
    }
    this.#isIdle = isSpent;
    if (isSpent) this.#showGive();
  }

  afterRestore(): void {
    for (const { muscle } of this.segments) muscle?.afterRestore();
    this.#isIdle = false;
    this.#restart();
  }

  /** The joints that come back may be pulling, and only their own muscles know how they were before that. */
  bookmark(): () => void {
    const binding = [this.#boundTo, this.masses] as const;
    const fittings = this.segments.map(({ muscle, pin }) => ({ muscle, pin }));
    return () => {
      [this.#boundTo, this.masses] = binding;
      for (const [i, segment] of this.segments.entries()) Object.assign(segment, fittings[i]);
      this.direct(null);
      this.afterRestore();
    };
  }

  #restart(): void {
    for (const segment of this.segments) segment.forgetMotion();
    this.#hasPlaces = false;
    this.#targets.forget();
    this.#targets.update(this.subject.animationTarget(), this.subject.placement, 0);
  }

  #readAnimation(): void {
    const { segments } = this;
    const root = segments[0].place;
    copy(root.position, lastRoot.position);
    copyRotation(root.rotation, lastRoot.rotation);
    for (let i = 0; i < segments.length; i++) {
      this.#targets.read(i, this.#progress, segments[i].place);
      segments[i].aimAtPlace();
    }
    const hasJumped = root.position.distanceTo(lastRoot.position) > JUMP_SPEED * this.#timing.stepSeconds;
    if (hasJumped && this.#hasPlaces) this.#carry(lastRoot, root);
    if (!this.#hasPlaces && this.#isInPose()) for (const segment of segments) segment.giveAtOnce();
    this.#hasPlaces = true;
  }

  #isInPose(): boolean {
    return this.segments.every((segment) => segment.distanceFromPlace() < IN_POSE * this.height);
  }

  /** When the model is teleported, or a travelling clip starts over, a pinned figure goes along instead of being flung. */
  #carry(from: Frame, to: Frame): void {
    const { segments, rig } = this;
    if (rig.isWhollyLimp() && !segments.some((segment) => segment.isPinned())) return;
    const turn = to.rotation.multiply(from.rotation.invert());
    for (const { body, pin } of segments.filter((_, i) => rig.isLimp[i])) {
      const { position, rotation } = to.compose(from.relate(body.frame()));
      body.teleport(position, rotation);
      body
        .setLinearVelocity(turn.rotate(body.linearVelocity()))
        .setAngularVelocity(turn.rotate(body.angularVelocity()));
      pin?.forgetMotion();
    }
  }

  /** The skeleton must bend between its bodies as their sockets have moved. */
  #showGive(): void {
    const gives = this.#gives;
    let hasAny = false;
    for (let i = 0; i < gives.length; i++) {
      const { weight } = this.segments[i].give;
      hasAny ||= gives[i] > 0 || weight > 0;
      gives[i] = weight;
    }
    if (hasAny) this.rig.followAnimation(gives);
  }
}
