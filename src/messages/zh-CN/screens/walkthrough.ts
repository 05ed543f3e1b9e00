export const WALKTHROUGH_SCREEN = {}
