export const STORAGE = {}
