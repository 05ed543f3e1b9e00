export const CASE_EDITS = {
  'case-edit.needs-move':
    '{isRow, select, true {{file} has no column for this change} other {The format of {file} cannot store this change}}, so nothing was saved.',
  'case-edit.needs-move.remedy': 'Move the case to cases.yaml, or change the file in your editor.',
  'case-edit.needs-copy': 'The format of {file} cannot store this change, so nothing was saved.',
  'case-edit.needs-copy.remedy':
    'Save the case to cases.yaml, and its folder stays as a copy. Or change its graders in your editor.',
}
