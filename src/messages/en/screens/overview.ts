export const OVERVIEW_SCREEN = {}
