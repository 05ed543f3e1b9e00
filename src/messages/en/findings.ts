export const FINDINGS = {
  'finding.agent-field.one-agent': 'Only {agent} reads {fields}. {elsewhere}',
  'finding.agent-field.one-agent.remedy': 'No change is needed if the skill is only for {agent}.',
  'finding.agent-field.ignored-elsewhere': 'Other agents ignore such fields, and an upload to claude.ai rejects them.',
  'finding.agent-field.not-standard':
    '`{key}` is not in the Agent Skills specification. Agents ignore it, and an upload to claude.ai rejects it.',
  'finding.agent-field.not-standard.remedy': 'Move it under `metadata`, where Skillwalk reads it too.',
  'finding.agent-loading.ends-early':
    '{agent} ends the front matter at this `---`, even in the middle of a line, so {loss, select, cut {the model is told only the words before it} all {the model is not told the description} other {the rest is read as instructions}}.',
  'finding.agent-loading.ends-early.remedy':
    'Write a dash (—) or a comma. To keep the three hyphens, write one as `\\x2d` in double quotes.',
  'finding.agent-loading.linked-file': '{agent} ignores a skill whose SKILL.md is a link.',
  'finding.agent-loading.linked-file.remedy': 'Link the whole folder, or use the file itself.',
  'finding.agent-loading.cut': '{agent} joins the description and `when_to_use`, and cuts them at {limit} characters.',
  'finding.agent-loading.cut.remedy': 'Shorten them, and put the most important words first.',
  'finding.never-triggers.unreachable':
    '`disable-model-invocation` is true and `user-invocable` is false, so nothing can load the skill in Claude Code.',
  'finding.never-triggers.unreachable.remedy': 'Remove one of the two settings.',
  'finding.never-triggers.command-only':
    '{agent} never chooses this skill by itself. The skill loads only when the user types {command}.',
  'finding.never-triggers.paths': 'Claude Code hides this skill until it works on a file that matches `paths`.',
  'finding.never-triggers.remove-setting': 'Remove the setting, unless that is what you want.',
}
