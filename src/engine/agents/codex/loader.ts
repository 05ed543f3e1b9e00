import { isPhrase, type Phrase } from '../../../domain/model/phrase'
import { characterCount } from '../../../domain/model/words'
import { phrase } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import type { SkillSource } from '../../skills/source'
import { byLibYaml, type Fields } from '../front-matter'
import { dropped, WHY, type Loaded, type OptOut } from '../profile'

export const POLICY = 'agents/openai.yaml'
const FRONT_MATTER = /^[^\S\n]*---[^\S\n]*\n([^]*?)\n[^\S\n]*---[^\S\n]*(\n|$)/
const LONGEST_NAME = 64

export function optOuts({ name, texts }: SkillSource): OptOut[] {
  const text = texts.get(POLICY)?.text ?? ''
  if (!/^[^#\n]*allow_implicit_invocation:\s*false/m.test(text)) return []
  const reason = phrase('loading.implicit-invocation-off', { file: POLICY })
  const effect = { command: `$${name}` }
  return [{ reason, file: POLICY, line: lineAt(text, text.indexOf('allow_implicit_invocation')), effect }]
}

/** It reads three fields, each of one type and only once. Any scalar will do for text. */
function parsed(yaml: string, skill: SkillSource): Fields | null {
  const fields = byLibYaml(yaml, skill)
  const isRepeated = (key: string): boolean =>
    (yaml.match(new RegExp(`^["']?${key}["']? *:(\\s|$)`, 'gm'))?.length ?? 0) > 1
  const isText = (key: string): boolean => typeof (fields?.get(key)?.value ?? '') !== 'object'
  const metadata = fields?.get('metadata')?.value ?? {}
  const isSound = isText('name') && isText('description') && typeof metadata === 'object' && !Array.isArray(metadata)
  return isSound && !(skill.text.fault && ['name', 'description', 'metadata'].some(isRepeated)) ? fields : null
}

/** Its second try: each value with a colon in it, or that starts as YAML cannot, goes in quotes. */
function repaired(yaml: string, skill: SkillSource): string {
  let blockIndent = Infinity
  const lines = yaml.split('\n').map((line) => {
    const indent = line.search(/[^ ]|$/)
    if (indent > blockIndent || !line.trim()) return line
    const [, lead = '', value = '', comment = ''] = /^(\s*[^:\s][^:]*:\s+)([^\s#].*?)(\s+#.*|\s*)$/.exec(line) ?? []
    blockIndent = /^[|>]/.test(value) ? indent : Infinity
    const isBroken = /:\s/.test(value) || (/^[[{@`]/.test(value) && !byLibYaml(`value: ${value}`, skill))
    return isBroken && !/^[|>'"]/.test(value) ? `${lead}'${value.replaceAll("'", "''")}'${comment}` : line
  })
  return lines.join('\n')
}

/** The name and the description, each on one line, or why there are none. */
export function read(skill: SkillSource): { name: string; description: string } | Phrase {
  if (skill.hasBom) return WHY.bom
  const yaml = FRONT_MATTER.exec(skill.content)?.[1]
  if (yaml === undefined) return WHY.noFrontMatter
  const fields = parsed(yaml, skill) ?? parsed(repaired(yaml, skill), skill)
  if (!fields) return skill.text.fault ? WHY.brokenYaml : phrase('loading.wrong-types')
  const textOf = (key: string): string => {
    const { value, source } = fields.get(key) ?? {}
    return (typeof value === 'string' ? value : (source ?? '')).trim().replace(/\s+/g, ' ')
  }
  const [name, description] = [textOf('name'), textOf('description')]
  if (characterCount(name) > LONGEST_NAME) return phrase('loading.long-name', { limit: LONGEST_NAME })
  return description ? { name, description } : WHY.noDescription
}

export function load(skill: SkillSource, folder: string): Loaded {
  if (!skill.files.some(({ path, isLink }) => path === skill.mainFile && !isLink)) return dropped(WHY.linkedFile)
  const [optOut] = optOuts(skill)
  if (optOut) return dropped(optOut.reason)
  const found = read(skill)
  if (isPhrase(found)) return dropped(found)
  // Not translated: this is what the agent sends to the model.
  const preview = `- ${found.name || folder.split('/').at(-1)}: (file: r1/${folder}/SKILL.md)`
  return { result: 'no-description', cutAt: null, reason: phrase('loading.names-only'), preview, passages: [] }
}
