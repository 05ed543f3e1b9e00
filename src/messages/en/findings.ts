export const FINDINGS = {}
