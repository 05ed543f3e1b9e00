export const GALLERY_SCREEN = {}
