export { encodeTakeData, type TableFormat, type TableName, type TableOptions } from '../bake/measure/tables';
export { mostDifferent } from '../bake/most-different';
export { checkRecipe, type GateLimits, type TakeRecipe, type TakeRecipeInput } from '../bake/recipe';
export type { SceneryGeometry } from '../bake/scenery/geometry';
export type { Scenery } from '../bake/scenery/scenery';
export type { SceneryWish } from '../bake/scenery/wishes';
export type { Span } from '../bake/spans';
export type { Blow, Impact, Landing, Quality, Rejection, Take, TakeData, TakeReport } from '../bake/take';
export { TakeMaker, type TakeMakerOptions } from '../bake/take-maker';
