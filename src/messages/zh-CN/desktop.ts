export const DESKTOP = {}
