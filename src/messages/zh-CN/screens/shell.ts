export const SHELL_SCREEN = {}
