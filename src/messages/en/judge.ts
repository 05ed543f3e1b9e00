export const JUDGE = {} as const
