export const LOADING = {}
