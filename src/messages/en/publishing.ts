export const PUBLISHING = {}
