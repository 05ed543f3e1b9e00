import type { SkillSource } from '../../skills/source'
import { forgiven, isOff, isOn } from '../../skills/traits'
import type { OptOut, Profile } from '../profile'

function optOuts(skill: SkillSource): OptOut[] {
  const text = forgiven(skill)
  const lineOf = (key: string): number => skill.text.fields.get(key)?.line ?? 1
  const found: OptOut[] = []
  if (isOn(text, 'disable-model-invocation')) {
    found.push({
      reason: '`disable-model-invocation` is true.',
      line: lineOf('disable-model-invocation'),
      ...(isOff(skill.text, 'user-invocable')
        ? {
            message: 'With `user-invocable` false as well, nothing can load the skill in Claude Code.',
            remedy: 'Remove one of the two settings.',
          }
        : { message: `Claude Code never chooses this skill by itself. It loads only as /${skill.name}.` }),
    })
  }
  if (text.fields.get('paths')?.value) {
    found.push({
      reason: '`paths` hides it until a matching file is touched.',
      line: lineOf('paths'),
      message: 'Claude Code hides this skill until a file that matches `paths` is touched.',
    })
  }
  return found
}

export const profile: Profile = {
  version: '2.1.358',
  leastVersion: '2.1.358',
  drops: ['wrong-file-name'],
  usesFirstLine: ['no-front-matter', 'late-front-matter', 'broken-yaml', 'no-description'],
  sendsWhenToUse: true,
  longest: 1536,
  optOuts,
  entry: ({ folderName, name }, description) =>
    `- ${folderName}${name && name !== folderName ? ` (${name})` : ''}: ${description}`,
  fields: {
    names: [
      ...['when_to_use', 'disable-model-invocation', 'user-invocable', 'paths', 'disallowed-tools', 'context', 'agent'],
      ...['background', 'model', 'effort', 'argument-hint', 'arguments', 'hooks', 'shell', 'display-name'],
      ...['default-enabled', 'fallback'],
    ],
    elsewhere: 'Other agents ignore such fields, and an upload to claude.ai rejects them.',
  },
  configFolder: '.claude',
  ruleFile: 'CLAUDE.md',
}
