export const IMPORTS = {}
