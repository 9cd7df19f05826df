import type { Fields } from '../../base/json/lenient-json';
import type { GltfJson } from '../gltf/json';
import { fieldsOf } from '../gltf/loose';

/** Each is empty if the file lacks it. */
interface VrmExtensions {
  /** VRM 0.x, which keeps everything in one extension. */
  readonly vrm0: Fields;
  readonly avatar: Fields;
  readonly springs: Fields;
  readonly animation: Fields;
}

/** A file with both versions is read as 1.0. */
export function vrmExtensions(json: GltfJson | null): VrmExtensions {
  const { VRM, VRMC_vrm, VRMC_springBone, VRMC_vrm_animation } = fieldsOf(json?.extensions);
  return {
    vrm0: fieldsOf(VRMC_vrm ? null : VRM),
    avatar: fieldsOf(VRMC_vrm),
    springs: fieldsOf(VRMC_springBone),
    animation: fieldsOf(VRMC_vrm_animation),
  };
}

export function formatOf(json: GltfJson): 'VRM 1.0' | 'VRM 0.x' | 'VRMA' | 'glTF' {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = fieldsOf(json.extensions);
  if (VRMC_vrm) return 'VRM 1.0';
  if (VRM) return 'VRM 0.x';
  return VRMC_vrm_animation ? 'VRMA' : 'glTF';
}
