/** A module hook: babylon-mmd's imports have no file endings, as they are written for bundlers. */
export async function resolve(specifier, context, nextResolve) {
  try {
    return await nextResolve(specifier, context);
  } catch (error) {
    if (error.code === 'ERR_UNSUPPORTED_DIR_IMPORT') return nextResolve(`${specifier}/index.js`, context);
    if (error.code === 'ERR_MODULE_NOT_FOUND') return nextResolve(`${specifier}.js`, context);
    throw error;
  }
}
