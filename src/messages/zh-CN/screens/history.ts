export const HISTORY_SCREEN = {}
