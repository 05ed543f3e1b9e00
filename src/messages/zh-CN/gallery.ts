export const GALLERY = {}
