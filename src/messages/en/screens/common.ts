export const COMMON_SCREEN = {}
