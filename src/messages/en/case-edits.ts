export const CASE_EDITS = {}
