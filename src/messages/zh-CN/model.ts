export const MODEL = {}
