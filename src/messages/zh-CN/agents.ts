export const AGENTS = {}
