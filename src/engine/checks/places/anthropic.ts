import { memo } from '../../../domain/model/memo'
import { clip } from '../../../domain/model/words'
import { phrase, problem } from '../../../messages/phrase'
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
      const fault = { line, message: phrase('finding.publish.extra-field', { key }) }
      if (AGENT_FIELDS.includes(key)) return { ...fault, remedy: phrase('finding.publish.remove-from-upload') }
      // With no site declared the remedy is never shown, so skip the work of finding it.
      if (skill.places.length === 0) return { ...fault, remedy: '' }
      const meant = meantField(key, skill.text)
      if (meant) return { ...fault, remedy: phrase('finding.did-you-mean', { meant }) }
      return { ...fault, remedy: phrase('finding.publish.move-under-metadata'), fix: moveUnderMetadata(skill, key) }
    })
}

function inNameAndDescription(skill: Subject): Fault[] {
  const faults: Fault[] = []
  const name = textField(skill.text, 'name') ?? ''
  const line = lineOfField(skill, 'name')
  const word = RESERVED.exec(name)?.[0].toLowerCase()
  if (word) faults.push({ line, ...problem('finding.publish.reserved-word', { word }), isCommon: true })
  if (/\P{ASCII}/u.test(name)) faults.push({ line, ...problem('finding.publish.name-not-ascii') })
  const tag = TAG.exec(textField(skill.text, 'description') ?? '')?.[0]
  if (tag) {
    faults.push({
      line: lineOfField(skill, 'description'),
      ...problem('finding.publish.xml-tag', { tag: clip(tag, 40) }),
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
