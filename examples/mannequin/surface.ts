import { Vec3 } from 'tumblebone';
import type { JointPlan, Part } from './anatomy';

const AROUND = 16;

/** Flat arrays, as glTF stores them: four joints and weights for each vertex. */
export interface Surface {
  readonly positions: number[];
  readonly normals: number[];
  readonly joints: number[];
  readonly weights: number[];
  readonly indices: number[];
}

function smoothNormals({ positions, indices }: Omit<Surface, 'normals'>): number[] {
  const sums = Array.from({ length: positions.length / 3 }, () => new Vec3());
  for (let i = 0; i < indices.length; i += 3) {
    const corners = indices.slice(i, i + 3);
    const [a, b, c] = corners.map((vertex) => Vec3.fromArray(positions, 3 * vertex));
    for (const vertex of corners) sums[vertex] = sums[vertex].add(b.sub(a).cross(c.sub(a)));
  }
  return sums.flatMap((sum) => sum.normalize().toArray());
}

/** Stretches a closed tube over each part's rings. */
export function buildSurface(parts: readonly Part[], skeleton: readonly JointPlan[]): Surface {
  const surface: Omit<Surface, 'normals'> = { positions: [], joints: [], weights: [], indices: [] };
  const addVertex = (position: Vec3, bones: readonly string[]): number => {
    for (let slot = 0; slot < 4; slot++) {
      surface.joints.push(
        Math.max(
          0,
          skeleton.findIndex(({ name }) => name === bones[slot]),
        ),
      );
      surface.weights.push(slot < bones.length ? 1 / bones.length : 0);
    }
    return surface.positions.push(...position.toArray()) / 3 - 1;
  };

  for (const {
    axes: [u, v],
    rings,
  } of parts) {
    const loops = rings.map(({ center, radii, bones }) =>
      Array.from({ length: AROUND }, (_, i) => {
        const angle = (2 * Math.PI * i) / AROUND;
        return addVertex(
          center.addScaled(u, radii[0] * Math.cos(angle)).addScaled(v, radii[1] * Math.sin(angle)),
          bones,
        );
      }),
    );
    const [start, end] = [rings[0], rings[rings.length - 1]].map(({ center, bones }) => addVertex(center, bones));
    const last = loops[loops.length - 1];
    for (let i = 0; i < AROUND; i++) {
      const next = (i + 1) % AROUND;
      surface.indices.push(start, loops[0][next], loops[0][i], end, last[i], last[next]);
      for (const [r, above] of loops.slice(1).entries()) {
        surface.indices.push(loops[r][i], loops[r][next], above[next], loops[r][i], above[next], above[i]);
      }
    }
  }
  return { ...surface, normals: smoothNormals(surface) };
}
