import type { SkillSource } from '../../skills/source'
import { byJsYaml } from '../front-matter'
import { asXml, dropped, WHY, type Loaded } from '../profile'

const FRONT_MATTER = /^---[ \t]*\n([^]*?)\n---[ \t]*(\n|$)/
const OWN_KEY = /^([ \t]*)(name|description)[ \t]*:(.*)/i

/** What its js-yaml 4 refuses and our 3 does not: a tab before a key or an item, and more after a closed value. */
const NEWER_REFUSES =
  /^ *\t\s*(- |[^\s#][^:\n]*:(\s|$))|^[\w-]+:[ \t]+("([^"\\\n]|\\.)*"|'([^'\n]|'')*'(?!')|\[[^[\]\n]*\]|\{[^{}\n]*\})[ \t]*[^\s#]/m

const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/, '$2')

/** Its second try. A key counts at any depth and in any case, and the last one wins. */
function lineByLine(yaml: string): Record<string, unknown> {
  const found: Record<string, string> = {}
  const lines = yaml.split('\n')
  for (const [index, line] of lines.entries()) {
    const [, indent = '', key, rest = ''] = OWN_KEY.exec(line) ?? []
    if (key?.toLowerCase() === 'name') found.name = unquoted(rest.trim())
    else if (key) {
      const ends = new RegExp(`^[ \\t]*(#|$)|^[ \\t]{0,${indent.length}}[\\w-]+[ \\t]*:`)
      const below = [...lines.slice(index + 1), '']
      const more = below.slice(
        0,
        below.findIndex((next) => ends.test(next) || OWN_KEY.test(next)),
      )
      const parts = [rest.trim().replace(/^[>|][-+]?$/, ''), ...more.map((next) => next.trim())]
      found.description = unquoted(parts.filter(Boolean).join(' '))
    }
  }
  return found
}

export function load({ content, text }: SkillSource): Loaded {
  const yaml = FRONT_MATTER.exec(content)?.[1]
  if (yaml === undefined) return dropped(WHY.noFrontMatter)
  const values = text.fault && NEWER_REFUSES.test(yaml) ? null : byJsYaml(yaml)
  const { name, description } =
    typeof values?.name === 'string' && typeof values.description === 'string' ? values : lineByLine(yaml)
  if (typeof name !== 'string') return dropped(WHY.noName)
  if (typeof description !== 'string') return dropped(WHY.noDescription)
  return asXml(name.replace(/[:\\/<>*?"|]/g, '-'), description)
}
