export const ACTION = {}
