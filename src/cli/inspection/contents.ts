/** What is in a model's file. */
import { sum } from '../../base/lists';
import { printable } from '../../base/text';
import type { BlockbenchAnimation } from '../../formats/blockbench/clips/animation';
import type { Clip } from '../../model/animation-library';
import { vertexCount } from '../../model/meshes/mesh';
import type { Model } from '../../model/model';
import { formatTable } from '../output';
import { type MmdContents, mmdContentsOf, mmdText } from './mmd';

interface Contents {
  format: string | null;
  nodes: number;
  joints: number;
  meshes: number;
  vertices: number;
  /** Null unless the format fixes it. */
  metresPerUnit: number | null;
  mmd: MmdContents | null;
  clips: ClipSummary[];
  warnings: readonly string[];
}

interface ClipSummary extends Partial<Pick<BlockbenchAnimation, 'loop' | 'inputs'>> {
  name: string;
  duration: number;
}

function summarise(clip: Clip): ClipSummary {
  const { loop, inputs } = clip.data as Partial<BlockbenchAnimation>;
  return { name: clip.name, duration: Number(clip.duration().toFixed(3)), loop, inputs };
}

export function contentsOf(model: Model): Contents {
  const { bones } = model.getSkeleton();
  const clips = [...model.getAnimations().clips().values()];
  return {
    format: model.getData()?.format ?? null,
    nodes: bones.length,
    joints: bones.filter((bone) => bone.isJoint).length,
    meshes: model.getMeshes().length,
    vertices: sum(model.getMeshes().map(vertexCount)),
    metresPerUnit: model.getData()?.metresPerUnit ?? null,
    mmd: mmdContentsOf(model),
    clips: clips.map(summarise),
    warnings: model.getData()?.warnings ?? [],
  };
}

function clipRow({ name, duration, loop, inputs = [] }: ClipSummary): string[] {
  return [printable(name), `${duration} s`, loop ?? '', inputs.length === 0 ? '' : `reads ${inputs.join(', ')}`];
}

export function contentsText(
  file: string,
  { format, nodes, joints, meshes, vertices, metresPerUnit, mmd, clips }: Contents,
): string {
  const counts = `nodes ${nodes}, joints ${joints}, meshes ${meshes}, vertices ${vertices}`;
  const unit = metresPerUnit === null || mmd !== null ? '' : `; a unit is ${metresPerUnit} m`;
  const table = clips.length === 0 ? ' none' : `\n${formatTable(clips.map(clipRow))}`;
  return `${printable(file)}: ${printable(String(format))}; ${counts}${unit}${mmd === null ? '' : `\n${mmdText(mmd)}`}\n\nClips:${table}`;
}
