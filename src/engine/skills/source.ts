import { basename, join } from 'node:path'
import { readText } from '../text'
import { SKILL_FILE } from './discovery'
import { listSkillFiles, type SkillFiles } from './files'
import { parseSkillText, textField, type SkillText } from './front-matter'

/** A skill as it stands on disk. Reading one runs nothing in it. */
export interface SkillSource extends SkillFiles {
  readonly folder: string
  readonly name: string
  readonly lines: readonly string[]
  readonly text: SkillText
}

/** The name becomes the staged folder's, so it has to be one plain path segment. */
const USABLE_NAME = /^[^./\\\p{Cc}][^/\\\p{Cc}]{0,79}$/u

export async function readSkillSource(folder: string): Promise<SkillSource> {
  const content = await readText(join(folder, SKILL_FILE))
  const text = parseSkillText(content)
  const declared = textField(text, 'name')?.trim() ?? ''
  const name = USABLE_NAME.test(declared) ? declared : basename(folder)
  return { folder, name, lines: content.split('\n'), text, ...(await listSkillFiles(folder)) }
}
