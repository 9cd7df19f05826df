export { loadModelProfile, type ModelProfileOptions } from '../formats/profile/choose-profile';
export { loadProfile, type ProfileOptions, parseProfile } from '../formats/profile/read-profile';
export { encodeProfile, saveProfile } from '../formats/profile/write-profile';
