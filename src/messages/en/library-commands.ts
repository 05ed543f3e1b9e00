export const LIBRARY_COMMANDS = {}
