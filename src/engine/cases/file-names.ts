export const MANUAL_CASES = /(^|\/)manual[_-]cases\.md$/i
export const OWN_YAML = /(^|\/)cases\.ya?ml$/i
export const CASE_FOLDER = /(^|\/)(prompt\.md|case\.yaml)$/
export const WORKBOOK = /\.xls[xm]$/i
export const GOLDEN_FILE = /(^|\/)golden[_-]cases\.md$/i
