export const SAMPLING_SCREEN = {}
