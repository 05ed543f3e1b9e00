export const HOME_SCREEN = {}
