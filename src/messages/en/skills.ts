export const SKILLS = {}
