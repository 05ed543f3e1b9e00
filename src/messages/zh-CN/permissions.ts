export const PERMISSIONS = {}
