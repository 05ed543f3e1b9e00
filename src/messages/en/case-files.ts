export const CASE_FILES = {
  'text-file.unreadable': '{name} cannot be read: {cause}.',
  'text-file.unreadable.remedy': 'Check that it exists and that you have permission to read it.',
  'text-file.not-a-file': '{name} is not a file.',
  'text-file.not-a-file.remedy': 'Replace it with a text file.',
  'text-file.too-large': '{name} is larger than {limit, number} MB.',
  'text-file.too-large.remedy': 'Split it, or move most of its content to another file.',
  'text-file.not-utf8': '{name} is not UTF-8 text.',
  'text-file.not-utf8.remedy': 'Save it again with the encoding set to UTF-8.',
  'text-file.no-folder': '{name} could not be saved: {folder} is not a folder.',
  'text-file.no-folder.remedy': 'Choose another folder.',
  'text-file.disk-full': '{name} could not be saved: the disk is full.',
  'text-file.disk-full.remedy': 'Free some space, then try again.',
  'text-file.in-use': '{name} could not be saved: another program has it open.',
  'text-file.in-use.remedy': 'Close it there, then try again.',
  'text-file.read-only': '{name} could not be saved: it or its folder, {folder}, is read-only.',
  'text-file.read-only.remedy': 'Make it writable, then try again.',
  'text-file.not-saved': '{name} could not be saved: {cause}.',
  'text-file.not-saved.remedy': 'Make it writable, and check that the disk has room.',
  'text-file.output-too-large': 'The program printed more than {limit, number} MB at once, so its output was not read.',
  'text-file.output-too-large.remedy': 'Have it write large results to a file.',
  'syntax.slow-pattern': 'a pattern took over {limit, number} ms, perhaps because it has a repeat inside a repeat',
  'syntax.slow-pattern.remedy': 'Simplify the regular expression.',
  'syntax.invalid-yaml': 'This is not valid YAML at column {column}: {error}.',
  'syntax.delete-fence': 'Delete the code fence lines (three backticks).',
  'syntax.replace-space': 'Replace the no-break or full-width space on that line with a plain one.',
  'syntax.replace-colon': 'Replace the full-width colon on that line with an ASCII colon and a space.',
  'syntax.replace-tabs': 'Indent with spaces, not tabs.',
  'syntax.quote-value':
    'Put the value in quotes if it has a colon and a space in it, and give each field a `key: value` line.',
  'syntax.correct-yaml': 'Correct the YAML on that line. A value with special characters needs quotes.',
  'syntax.several-documents': 'A `---` line starts a second YAML document, and only one is allowed here.',
  'syntax.several-documents.remedy': 'Delete that line, and join the two parts.',
  'yaml-value.missing': 'This key is missing. Add it.',
  'yaml-value.wrong-type':
    'The value must be {type, select, string {text} number {a number} int {a whole number} boolean {true or false} array {a list} other {a set of `key: value` lines}}.',
  'yaml-value.not-one-of': 'The value must be one of {values}.',
  'yaml-value.too-big':
    '{type, select, string {The text can have at most {limit, number} characters} array {The list can have at most {limit, number} items} other {The value must be {limit, number} or less}}.',
  'yaml-value.too-small':
    '{type, select, string {The text needs at least {limit, plural, one {# character} other {# characters}}} array {The list needs at least {limit, plural, one {# item} other {# items}}} other {The value must be {limit, number} or more}}.',
  'yaml-value.not-above': 'The value must be more than {limit, number}.',
  'yaml-value.not-allowed': 'This value is not allowed here. Check how it is written.',
  'yaml-value.unknown-key': 'Unknown key `{key}`.',
  'yaml-value.invalid': '`{key}`: {fault}',
  'syntax.unreadable-yaml': 'The file cannot be read as YAML: {error}.',
  'syntax.unreadable-yaml.remedy': 'Correct the file.',
  'syntax.invalid-json':
    'This is not valid JSON at column {column}: {error, select, CommaExpected {a comma is missing} ColonExpected {a colon is missing} ValueExpected {a value is missing} PropertyNameExpected {a key in double quotes is missing} CloseBraceExpected {a closing brace is missing} CloseBracketExpected {a closing bracket is missing} EndOfFileExpected {there is more text after the end of the JSON} UnexpectedEndOfString {a quote is not closed} UnexpectedEndOfComment {a comment is not closed} UnexpectedEndOfNumber {a number is incomplete} InvalidEscapeCharacter {a backslash must be written twice} InvalidUnicode {a Unicode escape is incomplete} other {a character is not allowed there}}.',
  'syntax.replace-quotes': 'Put straight double quotes around each key and each text.',
  'syntax.replace-punctuation': 'Replace the full-width punctuation with its ASCII form.',
  'syntax.correct-json': 'Correct the JSON on that line.',
  'case-file.value-too-large': 'A value in the file has more than {limit, number} parts, so the file cannot be used.',
  'case-file.value-too-large.remedy': 'Make that value smaller, or use fewer YAML aliases.',
  'case-file.too-deep': 'No case was read: the file is nested too deeply.',
  'case-file.too-deep.remedy': 'Correct the file.',
  'case-file.unreadable': 'No case was read: {error}.',
  'case-file.unreadable.remedy': 'Correct the file.',
  'case-file.assumed-negative':
    'A case marked as negative was read as one that should not trigger. If it tests bad input, give it `should_trigger: true`.',
  'case-file.misspelt-key': 'Unknown key `{key}` was ignored. Did you mean `{meant}`?',
  'case-file.unknown-key': 'Unknown key `{key}` was ignored. The keys here are {known}.',
  'case-file.key-in-cases': '`{key}`{count, plural, =1 {} other { (# cases)}}',
  'case-file.unused-keys': 'Skillwalk does not send or judge {keys}.',
  'case-file.unjudged-assertions':
    'Skillwalk cannot judge some assertions ({types}), so they are checklist items for you to tick.',
  'case-file.unprepared':
    'Skillwalk does not prepare what {keys} asks for. Triggering is still judged, but an expectation that could depend on it is not measured. To measure it, list the files under `fixtures` instead.',
  'detail.unprepared':
    'Skillwalk did not prepare what the case asks for ({keys}), which could have changed this result.',
  'case-file.not-text': '`{key}` must be text. Put the value in quotes.',
  'case-file.read-as-comment': 'YAML reads “#{comment}” as a comment, not as part of `{key}`. Put the value in quotes.',
  'case-file.read-as-one-item':
    'YAML reads “{text}” as one item of `{key}`. Separate items with an ASCII comma, or put this one in straight quotes.',
  'case-file.empty-value': '`{key}` is empty. Give it a value, or delete it.',
  'case-file.read-as-answer':
    '`{key}: {text}` was read as the answer, not as whether to trigger. Add `should_trigger`, or name the key `expected_result`.',
  'case-file.not-true-or-false':
    '`{key}` must be {isLabel, select, true {true or false, or boundary} other {true or false}}, not “{text}”, so it was ignored.',
  'case-file.bad-rubric': '`rubric` was ignored. {shape}',
  'case-file.bad-expectation': '{fault} This expectation is not measured until you correct it.',
  'case-file.labels-disagree': 'This case’s keys disagree about whether the skill should trigger. Correct one.',
  'case-file.old-skill-name':
    '`{key}` names {other}, which may be an old name of this skill. Correct it, or add `should_trigger`.',
  'case-file.other-skill':
    '`{key}` names {other}, so this case should not trigger. If that is an old name of this skill, correct it.',
  'case-file.bad-timeout': '`timeout` must be a number of seconds, up to {limit}.',
  'case-file.line-skipped': 'This line was skipped. {fault}',
  'case-file.not-a-case': 'This item was skipped. A case needs keys, such as `prompt: …`.',
  'case-file.deprecated': 'This case was skipped: it is marked as deprecated.',
  'case-file.two-prompts': 'This case was skipped: it has both `{first}` and `{second}`. Keep one.',
  'case-file.no-prompt-key': 'This case was skipped: it has no `request` or `prompt`. Add one.',
  'case-file.rubric-shape':
    'List up to {limit} criteria. Each can have a sentence, or a description of its scores such as `1: No order` and `5: Flows`.',
  'case-path.outside': '{path} is outside the skill{isInRepository, select, true {’s repository} other {’s folder}}.',
  'case-path.outside.remedy': 'Copy it into the skill’s tests folder, and give its path from the skill’s root.',
  'case-path.missing': 'There is no {path}.',
  'case-path.missing.remedy': 'Give its path from the skill’s root.',
  'case-path.hidden': '{path} is hidden, or is an agent’s settings file.',
  'case-path.hidden.remedy': 'Copy what the case needs to a file with an ordinary name.',
  'case-path.has-skill': '{path} contains the skill and its cases.',
  'case-path.has-skill.remedy': 'Name only the files that the case needs.',
  'case-path.hidden-in-workspace': '{path} would be hidden in the workspace.',
  'case-path.hidden-in-workspace.remedy': 'Give it a name that does not start with a dot.',
  'case-path.not-a-folder': '{path} is not a folder.',
  'case-path.not-a-folder.remedy': 'Put a single file under `fixtures`.',
  'case-path.not-a-file': '{path} is not a file or a folder.',
  'case-path.not-a-file.remedy': 'Name an ordinary file or folder.',
  'case-path.has-keys': '{path} contains your own secret keys, and a case’s input files are stored with each run.',
  'case-path.has-keys.remedy':
    'Move it out of the case’s input files, or use a file with made-up keys that git does not ignore.',
  'case-path.too-large': '{path} is larger than {limit, number} MB.',
  'case-path.too-large.remedy': 'Use a smaller one.',
  'case-path.same-name': 'Two files would be named {name}. Rename one, or name the folder that contains both.',
  'case-file.schema-not-json': '{isInline, select, true {The schema} other {{path}}} is not valid JSON.',
  'case-file.schema-not-json.remedy': 'Correct it.',
  'case-file.misspelt-check':
    'The check `{check}` is not defined, so it is a checklist item for you to tick. Did you mean `{meant}`?',
  'case-file.unknown-check':
    'The check `{check}` is not defined, so it is a checklist item for you to tick. Define it under `checks` in cases.yaml.',
  'case-file.bad-schema': 'The schema cannot be used, so it is not measured. {fault}',
  'case-file.bad-fixture': 'This case will not be sent, because one of its input files cannot be used. {fault}',
  'case-file.move-if-data': 'If the file has no cases, move it to tests/files/.',
  'case-file.ignore-if-data': 'You can ignore this if the file has no cases.',
  'case-file.prompt-too-long': 'This case was skipped: its prompt is over {limit, number} characters. Shorten it.',
  'case-file.golden-prompt-changed':
    'This entry makes the case “{id}” at {place} golden, and that case’s prompt has changed since.',
  'case-file.golden-id-unknown':
    'There is no case with the id “{id}” to make golden. Correct the `Case id`, or delete it.',
  'case-file.copy-expectations': 'This is a copy of the case at {place}. Only that case’s expectations are judged.',
  'case-file.golden-ambiguous': 'The cases at {first} and {second} both have this prompt. Name one with `Case id:`.',
  'case-file.copy-differs':
    'This is a copy of the case at {place}. Only that case’s {field, select, expectedResult {expected result} timeout {timeout} other {rubric}} is used.',
  'case-file.too-many-cases': 'This case and all after it were skipped: the limit is {limit, number} cases.',
  'case-file.opposite-case': 'The same prompt at {place} expects the opposite. Delete one.',
  'case-file.repeated-id': 'The id “{id}” is also used at {place}. Change one.',
  'case-file.skill-data':
    'The skill uses this file, so it was treated as the skill’s data. If it contains cases, move it to evals/.',
  'case-file.prompt-field-unknown':
    'No case was read: it is not clear which field is the prompt. Name that field `prompt`, or specify it under `case_files` in skillwalk.yaml.',
  'case-file.unsupported':
    'This file was not read: Skillwalk does not read {extension} files. Save its cases as .xlsx, CSV or JSON.',
  'case-file.no-list':
    'This file was not read: it has no list under Should trigger or Should not trigger, and no line that begins with “Prompt:”.',
  'case-file.unknown-shape':
    'This file was not read: Skillwalk does not know this layout. Write the cases as a list, each with `prompt` and `should_trigger`.',
  'case-file.no-cases': 'This file was not read: it has nothing that looks like a case.',
  'case-file.no-skill-named':
    '{others, plural, =0 {This file has} one {This file and # other file near it have} other {This file and # other files near it have}} cases that name no skill. If they are this skill’s, put them in a folder with the skill’s name, or list them under `case_files` in skillwalk.yaml.',
  'case-file.bad-workbook': '{name} cannot be read as a workbook: {error}.',
  'case-file.bad-workbook.remedy': 'Save it again as .xlsx with no password, or as CSV in UTF-8.',
  'case-file.workbook-too-large': '{name} cannot be read as a workbook: it is too large.',
  'case-file.workbook-too-large.remedy': 'Save its cases as a smaller .xlsx file, or as CSV in UTF-8.',
  'case-file.no-heading': '“{prompt}” was skipped. Move it under Should trigger, Should not trigger or Boundary.',
  'case-file.unclear-heading':
    '“{prompt}” was skipped, because its heading can be read either way. Change the heading to Should trigger, Should not trigger or Boundary.',
  'case-file.table-without-prompts': 'This table was not read. Name its column of prompts `Prompt`.',
  'case-file.stray-line':
    'This line was not read. Write a heading as `## Heading`, and each case as a list item (`- [ ] prompt`), or as a row of a table with a `|---|` line under its header.',
  'case-file.not-in-list': 'This text is not in a list, so it was not read as cases. Put `- ` before each prompt.',
  'case-file.empty-item': 'This case has no prompt. Write one, or delete the line.',
  'case-file.no-prompt-column':
    'No case was read: no row names a `prompt` column. Name it in a header, such as `id,should_trigger,prompt` or `编号,是否触发,用户输入`.',
  'case-file.open-quote':
    '{isOne, select, true {This row was} other {Lines {first} to {last} were}} skipped: a quote is not closed. Inside a quoted cell, write a quote twice.',
  'case-file.too-many-cells':
    'This row was skipped: it has more cells than the header. Put straight quotes around a cell with a “{delimiter}” in it.',
  'case-file.bad-criteria': 'The criteria.json in the same folder has no `checklist` that can be read. Correct it.',
  'case-file.unjudged-grader': 'Skillwalk cannot judge the grader `{name}`, so it is a checklist item for you to tick.',
  'case-file.bad-grader-pattern': 'This case was skipped. A grader’s `input_match` cannot be used: {cause}.',
  'case-file.bad-grader-pattern.remedy': 'Correct that regular expression.',
  'case-file.graders-disagree': 'The graders disagree about whether the skill should trigger. Correct one.',
  'case-file.no-prompt': 'This case was skipped: it has no prompt. Write one.',
  'case-file.case-skipped': 'This case was skipped. {fault}',
  'case-file.open-front-matter': 'The front matter has no closing `---`. Add one.',
  'case-file.merged-cells':
    'This row’s label is empty, below “{above}”. If the cells are merged, unmerge them and fill in each.',
  'case-file.in-sheet': 'Sheet “{name}”: {fault}',
  'case-file.misplaced-cases':
    'The cases under `{key}` were not read. Put them in a list under {hasLabels, select, true {`should_trigger` or `should_not_trigger`} other {`cases`}}.',
  'case-file.bad-group': '`group` must be one of {groups}.',
  'case-file.empty-check': 'The check `{check}` has no expectation. Give it one, such as `contains`.',
  'case-file.cases-from-code':
    'The cases in {name} were not read, because Skillwalk does not run code or download files to get cases. Save them as YAML, JSON or CSV.',
  'case-file.bad-syntax': 'No case was read. {fault}',
  'case-file.for-another-skill': 'This file says that it is for {name}. Its cases were read for this skill anyway.',
  'case-file.other-templates':
    'Each test is sent with the first of the `prompts`, and not with the other {count, plural, one {template} other {# templates}}.',
  'case-file.not-a-list': 'No case was read. Write the cases as a list, at the top level or under `cases:`.',
  'case-file.above-header': 'The lines above the header were not read.',
}
