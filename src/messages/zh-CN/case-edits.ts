export const CASE_EDITS = {
  'case-edit.needs-move':
    '{isRow, select, true {{file} 中没有能存放这项修改的列} other {{file} 的格式无法存放这项修改}}，因此没有保存。',
  'case-edit.needs-move.remedy': '请把用例移到 cases.yaml，或在编辑器中修改该文件。',
  'case-edit.needs-copy': '{file} 的格式无法存放这项修改，因此没有保存。',
  'case-edit.needs-copy.remedy':
    '请把用例保存到 cases.yaml，原文件夹会作为副本保留。也可以在编辑器中修改它的评分器（graders）。',
}
