export const SCRIPT_FINDINGS = {}
