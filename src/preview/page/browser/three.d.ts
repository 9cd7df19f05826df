/** The parts of three.js that the page uses. It ships no types. */
declare module 'three' {
  export const ClampToEdgeWrapping: number;
  export const DoubleSide: number;
  export const FrontSide: number;
  export const LinearFilter: number;
  export const MirroredRepeatWrapping: number;
  export const NearestFilter: number;
  export const RepeatWrapping: number;
  export const SRGBColorSpace: string;

  export class Vector3 {
    x: number;
    y: number;
    z: number;
    constructor(x?: number, y?: number, z?: number);
    set(x: number, y: number, z: number): this;
    setScalar(value: number): this;
    copy(other: Vector3): this;
    clone(): Vector3;
    fromArray(values: ArrayLike<number>, offset?: number): this;
    add(other: Vector3): this;
    sub(other: Vector3): this;
    multiplyScalar(factor: number): this;
  }

  export class Quaternion {
    fromArray(values: ArrayLike<number>, offset?: number): this;
  }

  export class Matrix4 {
    fromArray(values: ArrayLike<number>, offset?: number): this;
    decompose(position: Vector3, quaternion: Quaternion, scale: Vector3): this;
  }

  export class Color {
    constructor(hex?: number);
    fromArray(values: ArrayLike<number>): this;
  }

  export class LinearInterpolant {
    constructor(times: Float32Array, values: Float32Array, size: number);
    evaluate(time: number): Float32Array;
  }

  export class QuaternionLinearInterpolant extends LinearInterpolant {}

  export class Object3D {
    readonly position: Vector3;
    readonly quaternion: Quaternion;
    readonly scale: Vector3;
    readonly matrixWorld: Matrix4;
    visible: boolean;
    castShadow: boolean;
    receiveShadow: boolean;
    frustumCulled: boolean;
    renderOrder: number;
    add(...children: Object3D[]): this;
    rotateX(angle: number): this;
    updateMatrixWorld(): void;
  }

  export class Bone extends Object3D {}

  export class Skeleton {
    constructor(bones: Bone[], inverseBinds: Matrix4[]);
  }

  export class BufferAttribute {
    constructor(values: Float32Array | Uint32Array | Uint16Array, size: number);
  }

  export class BufferGeometry {
    dispose(): void;
    morphAttributes: { position?: BufferAttribute[] };
    morphTargetsRelative: boolean;
    setIndex(indices: BufferAttribute): this;
    setAttribute(name: string, attribute: BufferAttribute): this;
  }

  export class PlaneGeometry extends BufferGeometry {
    constructor(width: number, height: number);
  }

  export class Texture {
    colorSpace: string;
    flipY: boolean;
    wrapS: number;
    wrapT: number;
    magFilter: number;
    needsUpdate: boolean;
    anisotropy: number;
    readonly repeat: { setScalar(count: number): void };
    constructor(image: ImageBitmap | OffscreenCanvas);
    clone(): Texture;
  }

  interface MaterialOptions {
    color?: Color;
    map?: Texture | null;
    side?: number;
    opacity?: number;
    transparent?: boolean;
    alphaTest?: number;
    vertexColors?: boolean;
    colorWrite?: boolean;
    depthWrite?: boolean;
    polygonOffset?: boolean;
    polygonOffsetFactor?: number;
  }

  export class MeshBasicMaterial {
    constructor(options: MaterialOptions);
  }

  export class ShadowMaterial extends MeshBasicMaterial {}

  export class MeshStandardMaterial extends MeshBasicMaterial {
    constructor(options: MaterialOptions & { roughness: number; flatShading?: boolean });
  }

  export class Mesh extends Object3D {
    geometry: BufferGeometry;
    /** There only if the geometry has morphs. */
    morphTargetInfluences: number[];
    constructor(geometry: BufferGeometry, material: MeshBasicMaterial);
  }

  export class SkinnedMesh extends Mesh {
    bind(skeleton: Skeleton, bindMatrix: Matrix4): void;
  }

  export class PerspectiveCamera extends Object3D {
    aspect: number;
    zoom: number;
    constructor(degrees: number, aspect: number, near: number, far: number);
    updateProjectionMatrix(): void;
  }

  export class HemisphereLight extends Object3D {
    constructor(sky: number, ground: number, intensity: number);
  }

  export class DirectionalLight extends Object3D {
    readonly target: Object3D;
    readonly shadow: {
      radius: number;
      readonly mapSize: { setScalar(size: number): void };
      readonly camera: Record<'left' | 'right' | 'top' | 'bottom' | 'near' | 'far', number> & {
        updateProjectionMatrix(): void;
      };
    };
    constructor(colour: number, intensity: number);
  }

  export class Fog {
    constructor(colour: number, near: number, far: number);
    near: number;
    far: number;
  }

  export class Scene extends Object3D {
    fog: Fog | null;
  }

  export class WebGLRenderer {
    autoClear: boolean;
    readonly shadowMap: { enabled: boolean };
    constructor(options: { canvas: HTMLCanvasElement; antialias: boolean });
    setClearColor(colour: number): void;
    setPixelRatio(ratio: number): void;
    setSize(width: number, height: number, updateStyle: boolean): void;
    clear(): void;
    clearDepth(): void;
    render(scene: Scene, camera: PerspectiveCamera): void;
  }
}

declare module 'three/addons/controls/OrbitControls.js' {
  import type { PerspectiveCamera, Vector3 } from 'three';

  export class OrbitControls {
    readonly target: Vector3;
    minDistance: number;
    maxDistance: number;
    constructor(camera: PerspectiveCamera, element: HTMLElement);
    addEventListener(type: 'change', listener: () => void): void;
    getDistance(): number;
    rotateLeft(angle: number): void;
    rotateUp(angle: number): void;
    dollyIn(factor: number): void;
    update(): void;
  }
}
