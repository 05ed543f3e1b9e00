export const CASES_SCREEN = {}
