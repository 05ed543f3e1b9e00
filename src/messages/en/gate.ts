export const GATE = {} as const
