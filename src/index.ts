// The public API is what the rooms' index files export. scripts/bundle.mjs loads each room on its first use.

export * from './animation';
export * from './bake';
export * from './bake/batch';
export * from './base';
export * from './formats';
export * from './gameplay';
export * from './ik';
export * from './model';
export * from './physics';
export * from './preview';
export * from './ragdoll';
export * from './runtime';
