export const SCRIPTS_SCREEN = {}
