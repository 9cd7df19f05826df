// 'tumblebone/physics'. An `import` of the root loads every room, which a server that must start quickly can avoid.
export * from '../base';
export * from '.';
