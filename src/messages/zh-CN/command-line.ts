export const COMMAND_LINE = {}
