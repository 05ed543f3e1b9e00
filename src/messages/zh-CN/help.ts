export const HELP = {}
