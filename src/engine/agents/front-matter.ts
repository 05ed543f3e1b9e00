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
