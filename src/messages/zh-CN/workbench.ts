export const WORKBENCH = {}
