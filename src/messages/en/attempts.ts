export const ATTEMPTS = {}
