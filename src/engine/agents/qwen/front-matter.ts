// How Qwen Code reads front matter: as YAML, and failing that line by line.
import { parse } from 'yaml'
import type { SkillSource } from '../../skills/source'
import { bySpecification } from '../front-matter'

export type Values = Readonly<Record<string, unknown>>

const FRONT_MATTER = /^---\n([^]*?)\n---(?:\n|$)/
const ITEM = '  - '
const INDENT = '  '

export const isMapping = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function scalar(text: string): unknown {
  if (/^(true|false|null)$/.test(text)) return JSON.parse(text)
  if (/^".*"$/s.test(text)) return text.slice(1, -1).replaceAll('\\"', '"').replaceAll('\\\\', '\\')
  return text !== '' && Number.isFinite(Number(text)) ? Number(text) : text
}

/** Any line with a colon sets a key, at any depth, unless it lies under a key that has no value of its own. */
function lineByLine(yaml: string): Values {
  const lines = yaml.split('\n').filter((line) => !/^\s*(#|$)/.test(line))
  const values = new Map<string, unknown>()
  let [listKey, isInMapping] = ['', false]
  let items: unknown[] | null = null
  for (const [index, line] of lines.entries()) {
    if (line.startsWith(ITEM)) {
      items ??= []
      values.set(listKey, items)
      items.push(scalar(line.slice(ITEM.length).trim()))
      continue
    }
    if (items) [items, listKey] = [null, '']
    isInMapping &&= line.startsWith(INDENT)
    const [, key, value] = /^([^:]*):(.*)$/s.exec(line)?.map((part) => part.trim()) ?? []
    if (isInMapping || key === undefined) continue
    const next = lines[index + 1] ?? ''
    if (value) values.set(key, scalar(value))
    else if (next.startsWith(ITEM) || !next.startsWith(INDENT)) listKey = key
    else {
      ;[listKey, isInMapping] = ['', true]
      values.set(key, {})
    }
  }
  return Object.fromEntries(values)
}

function asYaml(yaml: string, skill: SkillSource): unknown {
  const sound = skill.text.fault ? null : bySpecification(yaml, skill)
  if (sound) return Object.fromEntries([...sound].map(([key, { value }]) => [key, value]))
  try {
    return parse(yaml, { logLevel: 'error', prettyErrors: false })
  } catch {
    return null
  }
}

/** Null if it finds no front matter. */
export function frontMatterOf(skill: SkillSource): { readonly values: Values; readonly isYaml: boolean } | null {
  const yaml = FRONT_MATTER.exec(skill.content)?.[1]
  if (yaml === undefined) return null
  const values = asYaml(yaml, skill)
  return isMapping(values) ? { values, isYaml: true } : { values: lineByLine(yaml), isYaml: false }
}
