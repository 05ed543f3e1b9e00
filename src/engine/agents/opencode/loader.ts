import type { SkillSource } from '../../skills/source'
import { byJsYaml } from '../front-matter'
import { asXml, dropped, WHY, type Loaded } from '../profile'

/** As gray-matter splits it: any line that starts with `---` ends it, and so does the end of the file. */
const FRONT_MATTER = /^---[^\S\n]*(?:ya?ml[^\S\n]*)?(?=\n)([^]*?)(?:\n---|$)/
const REPAIRABLE = /^---\n[^]*?\n---/

/** Its second try: a top-level value with a colon in it becomes a block. */
const repaired = (yaml: string): string =>
  yaml.replace(
    /^([a-zA-Z_]\w*)[^\S\n]*:[^\S\n]*(?=[^\s"'])(.*:.*)$/gm,
    (_, key: string, value: string) => `${key}: |-\n  ${value.trim()}`,
  )

export function load({ content, hasBom }: SkillSource): Loaded {
  const yaml = FRONT_MATTER.exec(content)?.[1]
  if (yaml === undefined) return dropped(WHY.noFrontMatter)
  const values = byJsYaml(yaml) ?? (!hasBom && REPAIRABLE.test(content) ? byJsYaml(repaired(yaml)) : null)
  if (!values) return dropped(WHY.brokenYaml)
  if (typeof values.name !== 'string') return dropped(WHY.noName)
  return typeof values.description === 'string' ? asXml(values.name, values.description) : dropped(WHY.noDescription)
}
