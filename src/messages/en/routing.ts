export const ROUTING = {}
