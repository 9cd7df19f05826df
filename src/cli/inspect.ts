import type { Command } from 'commander';
import { TumbleboneError } from '../base/errors';
import { sum } from '../base/lists';
import { plural, printable } from '../base/text';
import { DEGREE } from '../base/units';
import type { BlockbenchAnimation } from '../formats/blockbench/animation';
import { loadModel } from '../formats/model-file';
import type { Clip } from '../model/animation-library';
import { vertexCount } from '../model/mesh';
import type { Model } from '../model/model';
import { autoProfile } from '../ragdoll/auto/auto-profile';
import type { ProfileBody, ProfileJoint, RagdollProfile } from '../ragdoll/profile';
import { heightOption, jsonOption, type ModelOptions, outsideFilesOption } from './options';
import { formatTable, printJson, rounded, warn } from './output';

interface Contents {
  format: string | null;
  nodes: number;
  joints: number;
  meshes: number;
  vertices: number;
  /** Null unless the format fixes it. */
  metresPerUnit: number | null;
  clips: ClipSummary[];
  warnings: readonly string[];
}

interface ClipSummary extends Partial<Pick<BlockbenchAnimation, 'loop' | 'inputs'>> {
  name: string;
  duration: number;
}

interface Options extends ModelOptions {
  animations?: string[];
  geometry?: string;
}

function summarise(clip: Clip): ClipSummary {
  const { loop, inputs } = clip.data as Partial<BlockbenchAnimation>;
  return { name: clip.name, duration: Number(clip.duration().toFixed(3)), loop, inputs };
}

function contentsOf(model: Model): Contents {
  const { bones } = model.getSkeleton();
  const clips = [...model.getAnimations().clips().values()];
  return {
    format: model.getData()?.format ?? null,
    nodes: bones.length,
    joints: bones.filter((bone) => bone.isJoint).length,
    meshes: model.getMeshes().length,
    vertices: sum(model.getMeshes().map(vertexCount)),
    metresPerUnit: model.getData()?.metresPerUnit ?? null,
    clips: clips.map(summarise),
    warnings: model.getData()?.warnings ?? [],
  };
}

/** A model that cannot be rigged is still worth describing. */
function tryRigging(model: Model, height: number | undefined): RagdollProfile | TumbleboneError {
  try {
    return autoProfile(model, { height });
  } catch (error) {
    if (error instanceof TumbleboneError) return error;
    throw error;
  }
}

function degrees(radians: number): number {
  return Math.round(radians / DEGREE);
}

function massOf({ bodies }: RagdollProfile): number {
  return rounded(sum(bodies.map((body) => body.mass)));
}

function bodyJson({ bone, role, side, mass, shapes, trims, followers, joint }: ProfileBody, model: Model): object {
  return {
    role,
    side,
    bone,
    node: model.getSkeleton().resolve(bone).sourceIndex,
    mass: rounded(mass),
    shapes: shapes.map((shape) => shape.type),
    trims: trims.length,
    followers,
    joint: joint && {
      type: joint.type,
      parent: joint.parent,
      maxSwingDegrees: degrees(joint.maxSwing),
      minTwistDegrees: degrees(joint.minTwist),
      maxTwistDegrees: degrees(joint.maxTwist),
    },
  };
}

function rigJson(profile: RagdollProfile, model: Model): object {
  const { metresPerUnit, height, warnings } = profile;
  const bodies = profile.bodies.map((body) => bodyJson(body, model));
  return { metresPerUnit, height: rounded(height), mass: massOf(profile), bodies, warnings };
}

function jointText({ type, maxSwing, minTwist, maxTwist }: ProfileJoint): string {
  const range = `${degrees(minTwist)}° to ${degrees(maxTwist)}°`;
  return type === 'hinge' ? `hinge, ${range}` : `ball, swing ${degrees(maxSwing)}°, twist ${range}`;
}

function rigText(profile: RagdollProfile): string {
  const { bodies, height, metresPerUnit } = profile;
  const rows = bodies.map(({ role, side, bone, mass, shapes, trims, joint }) => [
    side === null ? role : `${side} ${role}`,
    printable(bone),
    mass.toPrecision(3),
    [shapes.map((shape) => shape.type).join(' + '), ...(trims.length > 0 ? [plural(trims.length, 'trim')] : [])].join(
      ', ',
    ),
    joint === null ? '' : jointText(joint),
  ]);
  const summary = `${bodies.length} bodies, ${height.toPrecision(3)} m, ${massOf(profile)} kg; metres per file unit: ${rounded(metresPerUnit)}`;
  return `Ragdoll: ${summary}\n${formatTable([['role', 'bone', 'kg', 'shapes', 'joint'], ...rows])}`;
}

function clipRow({ name, duration, loop, inputs = [] }: ClipSummary): string[] {
  return [printable(name), `${duration} s`, loop ?? '', inputs.length === 0 ? '' : `reads ${inputs.join(', ')}`];
}

function contentsText(
  file: string,
  { format, nodes, joints, meshes, vertices, metresPerUnit, clips }: Contents,
): string {
  const counts = `nodes ${nodes}, joints ${joints}, meshes ${meshes}, vertices ${vertices}`;
  const unit = metresPerUnit === null ? '' : `; a unit is ${metresPerUnit} m`;
  const table = clips.length === 0 ? ' none' : `\n${formatTable(clips.map(clipRow))}`;
  return `${printable(file)}: ${printable(String(format))}; ${counts}${unit}\n\nClips:${table}`;
}

async function inspect(file: string, options: Options): Promise<void> {
  const { height, allowOutsideFiles, animations, geometry, json } = options;
  const model = await loadModel(file, { allowOutsideFiles, animationFiles: animations, geometry });
  const [contents, rig] = [contentsOf(model), tryRigging(model, height)];
  const hasFailed = rig instanceof TumbleboneError;
  if (json) {
    printJson({
      file,
      ...contents,
      rig: hasFailed ? null : rigJson(rig, model),
      rigError: hasFailed ? rig.message : null,
    });
  } else {
    console.log(`${contentsText(file, contents)}\n\n${hasFailed ? `Ragdoll: none. ${rig.message}.` : rigText(rig)}`);
  }
  for (const warning of [...contents.warnings, ...(hasFailed ? [] : rig.warnings)]) warn(warning);
}

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('show what is in a file, and how it would be rigged')
    .argument('<model>', 'a .glb, .gltf, .vrm, .bbmodel or .geo.json file')
    .option(
      '--animations <file>',
      'a Bedrock, GeckoLib or AzureLib animation file; may be repeated (default: the one beside the geometry)',
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .option('--geometry <identifier>', 'which geometry of a Bedrock file (default: the first)')
    .addOption(heightOption())
    .addOption(outsideFilesOption())
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  tumblebone inspect knight.glb')
    .action(inspect);
}
