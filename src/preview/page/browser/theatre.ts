/** Where the puppet is seen: lights, a ground and a camera. The figure's size is the unit of length. */
import {
  BufferGeometry,
  Color,
  DirectionalLight,
  DoubleSide,
  Fog,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  RepeatWrapping,
  Scene,
  ShadowMaterial,
  SRGBColorSpace,
  Texture,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Show, ShowTake } from '../show.js';
import { geometryOf } from './meshes.js';
import type { Puppet } from './puppet.js';

const SKY = 0xf3f5f8;
const FLOOR = '#e0e4ea';
const GRID = '#aab3c2';
const SCENERY = 0xc9bfae;
const SHADE = 0x3c465a;

const FIELD_OF_VIEW = 30;
/** From the camera to the figure, for each unit of a take's room. */
const DISTANCE = 2.35;
const GRID_SQUARES = 200;

/** One square, whose edges are half a line each. */
function makeGridTexture(): Texture {
  const canvas = new OffscreenCanvas(128, 128);
  const pen = canvas.getContext('2d');
  if (pen !== null) {
    Object.assign(pen, { fillStyle: FLOOR, strokeStyle: GRID, lineWidth: 2 });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.strokeRect(0, 0, canvas.width, canvas.height);
  }
  const texture = new Texture(canvas);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(GRID_SQUARES);
  texture.anisotropy = 8;
  texture.colorSpace = SRGBColorSpace;
  texture.needsUpdate = true;
  return texture;
}

/** From below it is not drawn, so what has sunk can be seen. */
function makeGround(gridStep: number): Object3D {
  const plane = new PlaneGeometry(gridStep * GRID_SQUARES, gridStep * GRID_SQUARES);
  const floor = new Mesh(plane, new MeshBasicMaterial({ map: makeGridTexture() }));
  const shadow = new Mesh(plane, new ShadowMaterial({ color: new Color(SHADE), opacity: 0.3, depthWrite: false }));
  shadow.receiveShadow = true;
  return new Object3D().add(floor, shadow).rotateX(-Math.PI / 2);
}

/** The figure shows through it, as it does on a sheet. */
function makeScenery(scale: number): Mesh {
  const finish = { color: new Color(SCENERY), roughness: 1, flatShading: true, side: DoubleSide };
  const scenery = new Mesh(
    new BufferGeometry(),
    new MeshStandardMaterial({ ...finish, transparent: true, opacity: 0.75 }),
  );
  scenery.receiveShadow = true;
  scenery.scale.setScalar(scale);
  return scenery;
}

function makeSun(): DirectionalLight {
  const sun = new DirectionalLight(0xfff6ea, 1.9);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(1024);
  sun.shadow.radius = 2;
  return sun;
}

export class Theatre {
  readonly controls: OrbitControls;
  readonly #show: Show;
  readonly #puppet: Puppet;
  readonly #renderer: WebGLRenderer;
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.05, 200);
  readonly #scene = new Scene();
  /** Drawn over the scene, as the colliders lie mostly within the skin. */
  readonly #overlay = new Scene();
  readonly #fog = new Fog(SKY, 0, 1);
  readonly #sun = makeSun();
  readonly #towardSun: Vector3;
  readonly #ground: Object3D;
  readonly #scenery: Mesh;
  readonly #followed = new Vector3();
  #room = 1;

  constructor(canvas: HTMLCanvasElement, show: Show, puppet: Puppet) {
    this.#show = show;
    this.#puppet = puppet;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setClearColor(SKY);
    this.#renderer.autoClear = false;
    this.#renderer.shadowMap.enabled = true;
    this.controls = new OrbitControls(this.#camera, canvas);
    this.controls.minDistance = 0.2;
    this.controls.maxDistance = 40;

    // High, and over the viewer's left shoulder.
    const heading = Math.atan2(show.view[0], show.view[2]) - 0.8;
    this.#towardSun = new Vector3(3 * Math.sin(heading), 4, 3 * Math.cos(heading));
    this.#ground = makeGround(show.gridStep / show.size);
    this.#scenery = makeScenery(1 / show.size);
    this.#scene.fog = this.#fog;
    this.#scene.add(
      puppet.figure,
      this.#ground,
      this.#scenery,
      this.#sun,
      this.#sun.target,
      new HemisphereLight(0xf0f4ff, 0x9a9aa2, 1.7),
    );
    const lamp = new DirectionalLight(0xffffff, 1.9);
    lamp.position.copy(this.#towardSun);
    this.#overlay.add(puppet.colliders, lamp, new HemisphereLight(0xffffff, 0x707078, 1.7));
  }

  /** The viewer's angle is kept from take to take, and so is their zoom, in proportion. */
  setTake({ room, ground, scenery }: ShowTake): void {
    const { size } = this.#show;
    this.#ground.position.y = ground / size;
    this.#scenery.geometry.dispose();
    this.#scenery.geometry = geometryOf({ ...scenery, normals: null });
    const { target } = this.controls;
    this.#camera.position
      .sub(target)
      .multiplyScalar(room / size / this.#room)
      .add(target);
    this.#room = room / size;
    const reach = this.#room;
    const { camera } = this.#sun.shadow;
    Object.assign(camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: -reach, far: 30 * reach });
    camera.updateProjectionMatrix();
  }

  resetView(): void {
    this.controls.target.copy(this.#followed);
    this.#camera.position
      .fromArray(this.#show.view)
      .multiplyScalar(DISTANCE * this.#room)
      .add(this.#followed);
    this.controls.update();
  }

  resize(width: number, height: number): void {
    this.#renderer.setPixelRatio(devicePixelRatio);
    this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.zoom = Math.min(1, width / height);
    this.#camera.updateProjectionMatrix();
  }

  render(): void {
    this.#follow(this.#puppet.focus);
    this.#fog.near = this.controls.getDistance() + this.#room;
    this.#fog.far = this.#fog.near + 5 * this.#room;
    this.#renderer.clear();
    this.#renderer.render(this.#scene, this.#camera);
    this.#renderer.clearDepth();
    this.#renderer.render(this.#overlay, this.#camera);
  }

  /** The ground moves by whole squares, so it seems to stay. */
  #follow(focus: Vector3): void {
    const shift = focus.clone().sub(this.#followed);
    this.#followed.copy(focus);
    this.#camera.position.add(shift);
    this.controls.target.add(shift);
    this.#sun.target.position.copy(focus);
    this.#sun.position.copy(focus).add(this.#towardSun);
    const step = this.#show.gridStep / this.#show.size;
    for (const axis of ['x', 'z'] as const) this.#ground.position[axis] = step * Math.round(focus[axis] / step);
  }
}
