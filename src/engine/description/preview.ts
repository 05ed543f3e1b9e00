import type { Loading } from '../../domain/model/loading'
import { loadingsOf } from '../agents/loading'
import { withDescription } from '../release/description'
import { parseSkillText } from '../skills/front-matter'
import type { SkillSource } from '../skills/source'

/** How each agent would load the skill once this description was applied. Nothing is written. */
export function loadingsWith(skill: SkillSource, description: string): Loading[] {
  const content = withDescription(skill.content, description)
  const texts = new Map(skill.texts)
  const file = texts.get(skill.mainFile)
  if (file) texts.set(file.path, { ...file, text: content.replaceAll('\n', /\r\n?|\n/.exec(file.text)?.[0] ?? '\n') })
  return loadingsOf({ ...skill, content, lines: content.split('\n'), text: parseSkillText(content), texts })
}
