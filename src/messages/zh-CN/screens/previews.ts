export const PREVIEWS_SCREEN = {}
