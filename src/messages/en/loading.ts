export const LOADING = {
  'loading.result.loads': 'Loads',
  'loading.result.no-description': 'Loads without its description',
  'loading.result.cut': 'Cut at {cutAt, number} characters',
  'loading.result.needs-approval': 'Loads only if a command is approved',
  'loading.result.dropped': 'Dropped',
  'loading.cut-mark': 'cut here',
  'loading.agents': '{count, number} agents',
  'loading.loses-when': 'What is left does not say when to use the skill. Move that part forward.',
  'loading.wrong-file-name': 'The file is not named SKILL.md.',
  'loading.no-front-matter': 'The agent finds no front matter between two `---` lines at the very start of the file.',
  'loading.broken-yaml': 'The front matter is not valid YAML.',
  'loading.bom': 'The file starts with a byte-order mark.',
  'loading.linked-file': 'SKILL.md is a symbolic link.',
  'loading.no-name': 'The agent finds no text in `name`.',
  'loading.no-description': 'The agent finds no text in `description`.',
  'loading.model-invocation-off': '`disable-model-invocation` is true.',
  'loading.unlisted-type': 'The agent lists a skill only if its `type` is `prompt` or `inline`, or it has none.',
  'loading.hidden-by-paths': '`paths` hides the skill until the agent works on a matching file.',
  'loading.ends-early': 'The agent ends the front matter at the `---` on line {line}.',
  'loading.folder-name': 'The folder’s name may have only English letters, digits, `_`, `.` and `-`, up to 64 in all.',
  'loading.manual-invocation': '`invocation` is `manual`.',
  'loading.name-signs': '`name` may have only letters, digits, `_`, `:`, `.` and `-`.',
  'loading.field-type':
    '{field, select, model {`model` must be text.} paths {`paths` must be a list of patterns within the project.} other {`{field}` must be a list.}}',
  'loading.first-line-only':
    'The agent’s list of skills is full, so the model gets only the first line of the description, and no `when_to_use`.',
  'loading.first-line-instead': 'The first line of the instructions is used as the description.',
  'loading.long-description': 'The description has {count, number} characters.',
  'loading.ignores-when-to-use': 'The model is not told `when_to_use`.',
  'loading.shares-limit-with-name':
    'The name and the description share about {limit, number} characters, and the description has {count, number}.',
  'loading.over-limit':
    'The description has {count, number} characters, and the agent refuses a skill with over {limit, number}.',
  'loading.names-only':
    'By default, Codex sends the model no descriptions, only names. With `--disable omit_skill_descriptions` it sends up to 1,024 characters of each description.',
  'loading.implicit-invocation-off': '`allow_implicit_invocation` is false in {file}.',
  'loading.wrong-types': '`name` and `description` must be text, and `metadata` must be a set of fields.',
  'loading.strict-type': '`{field}` must be {type, select, switch {true or false, without quotes} other {text}}.',
  'loading.name-not-ascii':
    'The name must start with an English letter or a digit, and may have only those, spaces and `-`, `_`, `.` or `:`.',
  'loading.first-lines-instead':
    'The first three lines of the instructions, without headings, are used as the description.',
  'loading.long-name': 'The name has over {limit, number} characters.',
  'loading.needs-approval':
    'Line {line} makes the agent run `{command}` first. The command is blocked when nobody is there to approve it.',
  'loading.inner-skills':
    'The agent also lists {files} as {count, plural, one {a separate skill} other {separate skills}}.',
}
