import { memo } from '../../../domain/model/memo'
import { clip } from '../../../domain/model/words'
import { textField } from '../../skills/front-matter'
import { AGENT_FIELDS, meantField, STANDARD_FIELDS } from '../fields'
import { moveUnderMetadata } from '../fixes/fields'
import { lineOfField, type Subject } from '../rule'
import { fileName } from '../rules/file-name'
import { MB, otherSkillFiles, packedFiles, tooLarge, tooMany, type Fault } from './fault'
import { againstSpecification, errorsOf } from './specification'

const TAG = /<\/?[\p{L}_][^<>]*>/u
const RESERVED = /claude|anthropic/i

function extraFields(skill: Subject): Fault[] {
  return [...skill.text.fields]
    .filter(([key]) => !STANDARD_FIELDS.includes(key))
    .map(([key, { line }]): Fault => {
      const fault = { line, message: `\`${key}\` is not one of the six fields of the specification.` }
      if (AGENT_FIELDS.includes(key))
        return { ...fault, remedy: 'Remove it from the copy that you upload. Under `metadata` it has no effect.' }
      // A skill that declares no place pays for neither of these.
      if (skill.places.length === 0) return { ...fault, remedy: '' }
      const meant = meantField(key, skill.text)
      if (meant) return { ...fault, remedy: `Did you mean \`${meant}\`?` }
      return { ...fault, remedy: 'Move it under `metadata`.', fix: moveUnderMetadata(skill, key) }
    })
}

function inNameAndDescription(skill: Subject): Fault[] {
  const faults: Fault[] = []
  const name = textField(skill.text, 'name') ?? ''
  const line = lineOfField(skill, 'name')
  const word = RESERVED.exec(name)?.[0].toLowerCase()
  if (word) {
    const message = `The name holds the reserved word “${word}”.`
    faults.push({ line, message, remedy: 'Rename the skill and its folder without that word.', isCommon: true })
  }
  if (/\P{ASCII}/u.test(name)) {
    const message = 'The name may hold only the letters a to z, digits and hyphens.'
    faults.push({ line, message, remedy: 'Rename the skill and its folder. The description may be in any language.' })
  }
  const tag = TAG.exec(textField(skill.text, 'description') ?? '')?.[0]
  if (tag) {
    faults.push({
      line: lineOfField(skill, 'description'),
      message: `The description holds something like an XML tag, ${clip(tag, 40)}.`,
      remedy: 'Write it without the angle brackets.',
      isCommon: true,
    })
  }
  return faults
}

export const claudeApi = memo((skill: Subject): Fault[] => [
  ...errorsOf(fileName, skill),
  ...againstSpecification(skill),
  ...inNameAndDescription(skill),
  ...extraFields(skill),
  ...tooLarge(packedFiles(skill), 30 * MB),
])

export function claudeAi(skill: Subject): Fault[] {
  const files = packedFiles(skill)
  return [...claudeApi(skill), ...otherSkillFiles(files, /\/SKILL\.md$/), ...tooMany(files, 200)]
}
