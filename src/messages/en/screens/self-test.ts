export const SELF_TEST_SCREEN = {}
