export const LIBRARY_SCREEN = {}
