export const RESULTS = {}
