export const WORKSPACES = {}
