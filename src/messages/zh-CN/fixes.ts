export const FIXES = {}
