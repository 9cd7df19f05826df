import type { GltfJson } from '../gltf/json';
import { fieldsOf, itemsOf, textOf } from '../gltf/loose';
import { vrmExtensions } from './extensions';

/** VRM 1.0 renamed the thumb's bones, and gave one's old name to the next. */
function modernRole(role: string): string {
  return role.replace(/ThumbProximal$/, 'ThumbMetacarpal').replace(/ThumbIntermediate$/, 'ThumbProximal');
}

/** By node index, in VRM 1.0's words. An entry that points at no node matches none. */
export function readHumanoidRoles(json: GltfJson): Map<unknown, string> {
  const { vrm0, avatar, animation } = vrmExtensions(json);
  const listed = itemsOf(fieldsOf(vrm0.humanoid).humanBones).map(fieldsOf);
  const named = Object.entries(fieldsOf(fieldsOf(avatar.humanoid ?? animation.humanoid).humanBones));
  const roles = [
    ...listed.map(({ node, bone }) => [node, modernRole(textOf(bone))] as const),
    ...named.map(([role, entry]) => [fieldsOf(entry).node, role] as const),
  ];
  return new Map(roles);
}
