export const SCRIPTS = {}
