export const GATE = {}
