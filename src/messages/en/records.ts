export const RECORDS = {}
