import { basename } from 'node:path'
import { problem } from '../../../messages/phrase'
import { textField } from '../../skills/front-matter'
import { lineOfField, type Subject } from '../rule'
import { largeFiles, MB, otherSkillFiles, packedFiles, tooLarge, tooMany, type Fault } from './fault'
import { againstSpecification } from './specification'

/** Its limit is on the zip, and only these are sure to be no smaller there. */
const COMPRESSED = /\.(png|jpe?g|gif|webp|woff2?|zip|gz|tgz|xz|7z|docx|xlsx|pptx|mp[34]|mov|webm)$/i

function otherName(skill: Subject): Fault[] {
  const name = textField(skill.text, 'name')?.trim().normalize('NFC')
  if (!name || name === basename(skill.folder).normalize('NFC')) return []
  return [{ line: lineOfField(skill, 'name'), ...problem('finding.publish.name-not-folder') }]
}

export function openai(skill: Subject): Fault[] {
  const files = packedFiles(skill)
  return [
    ...againstSpecification(skill),
    ...otherName(skill),
    ...otherSkillFiles(
      files.filter(({ path }) => path !== skill.mainFile),
      /(^|\/)skill\.md$/i,
    ),
    ...tooMany(files, 500),
    ...largeFiles(files, 25 * MB),
    ...tooLarge(
      files.filter(({ path }) => COMPRESSED.test(path)),
      50 * MB,
    ),
  ]
}
