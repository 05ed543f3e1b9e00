export const SELF_TEST = {}
