export const PACKING = {}
