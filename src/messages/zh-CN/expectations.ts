export const EXPECTATIONS = {}
