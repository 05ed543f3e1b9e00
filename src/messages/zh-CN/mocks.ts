export const MOCKS = {}
