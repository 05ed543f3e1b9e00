export const JUDGE = {}
