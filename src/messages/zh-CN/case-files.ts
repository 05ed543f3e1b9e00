export const CASE_FILES = {}
