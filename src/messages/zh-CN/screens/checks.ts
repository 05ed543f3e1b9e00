export const CHECKS_SCREEN = {}
