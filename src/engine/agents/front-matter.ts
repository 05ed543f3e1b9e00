// The YAML parsers of the agents disagree about front matter that is odd or broken. These stand in for them.
import matter from 'gray-matter'
import { isMap, isScalar, parseDocument } from 'yaml'
import type { Field } from '../skills/front-matter'
import type { SkillSource } from '../skills/source'

export type Fields = ReadonlyMap<string, Pick<Field, 'value' | 'source'>>

/** gray-matter's own js-yaml, which its types leave out. */
const jsYaml = (matter as unknown as { engines: { yaml: { parse(text: string): unknown } } }).engines.yaml

/** By the specification, but the last of a repeated key wins. Null when it is not valid. */
export function bySpecification(yaml: string, { text, lines }: SkillSource, forgiven?: RegExp): Fields | null {
  // Most skills are sound, and have been parsed already.
  if (
    !text.fault &&
    yaml.trim() ===
      lines
        .slice(1, text.bodyOffset - 1)
        .join('\n')
        .trim()
  )
    return text.fields
  try {
    const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false, logLevel: 'error' })
    if (document.errors.some(({ message }) => !forgiven?.test(message))) return null
    const values = document.toJS() as Record<string, unknown>
    const pairs = isMap(document.contents) ? document.contents.items : []
    return new Map(
      pairs.map(({ key, value }) => [
        String(key),
        { value: values[String(key)], source: isScalar(value) && value.value !== null ? value.source : null },
      ]),
    )
  } catch {
    return null
  }
}

/** As js-yaml reads it, which minds indentation less. Null when it is not valid. */
export function byJsYaml(yaml: string): Record<string, unknown> | null {
  try {
    return { ...(jsYaml.parse(yaml) as object) }
  } catch {
    return null
  }
}

const OPENS_VALUE = /^ *[^\s:#][^:\n]*:[ \t]+(?=["'[{])/gm
const TOKEN = /"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|[^\s"'[\]{},:][^[\]{},:]*|[^]/y

/** Where the quoted text or the brackets that open at `start` close. */
function endOfValue(yaml: string, start: number): number {
  let depth = 0
  TOKEN.lastIndex = start
  for (let token = TOKEN.exec(yaml); token; token = TOKEN.exec(yaml)) {
    depth += Number(/^[[{]$/.test(token[0])) - Number(/^[\]}]$/.test(token[0]))
    if (depth === 0) return TOKEN.lastIndex
  }
  return start
}

/** Unlike the specification, libyaml lets a quoted or bracketed value go on with no indentation, and a comment touch it. */
export function byLibYaml(yaml: string, skill: SkillSource): Fields | null {
  const fields = bySpecification(yaml, skill)
  if (fields) return fields
  let [indented, done] = ['', 0]
  for (const { 0: lead, index } of yaml.matchAll(OPENS_VALUE)) {
    if (index < done) continue
    const end = endOfValue(yaml, index + lead.length)
    indented += yaml.slice(done, index) + yaml.slice(index, end).replaceAll('\n', `\n${' '.repeat(lead.length)}`)
    done = end
  }
  return bySpecification(indented + yaml.slice(done), skill, /^Comments must be separated/)
}

/** The front matter, for an agent that lets white space surround either `---`. Null if there is none. */
export function betweenLooseFences({ lines }: SkillSource): string | null {
  const end = lines.findIndex((line, index) => index > 0 && line.trim() === '---')
  return lines[0]?.trim() === '---' && end > 0 ? lines.slice(1, end).join('\n') : null
}
