import { posix } from 'node:path'
import { memo } from '../../../domain/model/memo'
import type { Wording } from '../../../domain/model/phrase'
import { characterCount } from '../../../domain/model/words'
import { phrase } from '../../../messages/phrase'
import { SKILL_FILE } from '../../skills/discovery'
import type { SkillSource } from '../../skills/source'
import { betweenLooseFences } from '../front-matter'
import { dropped, passage, WHY, type Loaded, type OptOut } from '../profile'
import { fieldsIn, soundFields, type Fields } from './fields'

/** What a name, its tag and its description share. */
export const LONGEST = 130
const NAME = /^[a-z\d][\w.-]{0,63}$/i
// Not translated: this is what the agent sends to the model.
const FORKED = ' [🧬 subagent]'
// Not translated: the same.
export const NO_DESCRIPTION =
  '(no description — frontmatter is missing a "description:" line; tell the user to add one)'

const read = memo((skill: SkillSource): { fields: Fields; fault?: Wording } => {
  const yaml = betweenLooseFences(skill)
  if (yaml === null) return { fields: {}, fault: WHY.noFrontMatter }
  const fields = soundFields(yaml, skill) ?? fieldsIn(yaml)
  return fields ? { fields } : { fields: {}, fault: WHY.brokenYaml }
})

export function optOuts(skill: SkillSource): OptOut[] {
  if (read(skill).fields.invocation?.toLowerCase() !== 'manual') return []
  const line = skill.lines.findIndex((each) => /^\s*invocation:/i.test(each)) + 1 || 1
  return [{ reason: phrase('loading.manual-invocation'), line, effect: { command: `/${skill.name}` } }]
}

/** In UTF-16 units. It counts what a reader sees as one character, and its `…` takes the place of one. */
function unitsKept(text: string, most: number): number {
  if (text.length <= most) return text.length
  // Segmenting is slow, and each of these is one character.
  if (/^[ -~\u4e00-\u9fff]*$/.test(text.slice(0, most + 1))) return most - 1
  const starts: number[] = []
  for (const { index } of new Intl.Segmenter().segment(text))
    if (starts.push(index) > most) return starts[most - 1] ?? 0
  return text.length
}

export function load(skill: SkillSource, folder: string): Loaded {
  if (!NAME.test(posix.basename(folder))) return dropped(phrase('loading.folder-name'))
  const [optOut] = optOuts(skill)
  if (optOut) return dropped(optOut.reason)
  const { fields, fault } = read(skill)
  // In a folder with no SKILL.md, any Markdown file that has a description is a skill.
  const isFlat = skill.mainFile !== SKILL_FILE
  if (isFlat && !fields.description) return dropped(WHY.wrongFileName)
  const name =
    fields.name && NAME.test(fields.name)
      ? fields.name
      : isFlat
        ? posix.parse(skill.mainFile).name
        : posix.basename(folder)
  const isForked = fields.runas === 'subagent' || fields.context?.toLowerCase() === 'fork' || Boolean(fields.agent)
  const label = isForked ? name + FORKED : name
  const room = LONGEST - [...label].length
  const description = fields.description?.replaceAll('\n', ' ')
  const text = description ?? NO_DESCRIPTION
  const kept = unitsKept(text, room)
  const preview = `- ${label} — ${text.slice(0, kept)}${kept < text.length ? '…' : ''}`
  if (!description) {
    return { result: 'no-description', cutAt: null, reason: fault ?? WHY.noDescription, preview, passages: [] }
  }
  const told = { preview, passages: [passage('description', description, kept)] }
  if (kept === description.length) return { result: 'loads', cutAt: null, reason: '', ...told }
  const reason = phrase('loading.shares-limit-with-name', { limit: LONGEST, count: characterCount(description) })
  return { result: 'cut', cutAt: room - 1, reason, ...told }
}
