export const BOARD = {}
