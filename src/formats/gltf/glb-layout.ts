export const GLB_MAGIC = 0x46546c67;
export const JSON_CHUNK = 0x4e4f534a;
export const BINARY_CHUNK = 0x004e4942;
export const HEADER_SIZE = 12;
export const CHUNK_HEADER_SIZE = 8;
