import type { Passage } from '../../../domain/model/loading'
import { characterCount } from '../../../domain/model/words'
import { memo } from '../../../domain/model/memo'
import { phrase, sentences } from '../../../messages/phrase'
import { isOn, textField } from '../../skills/front-matter'
import type { SkillSource } from '../../skills/source'
import { bySpecification, type Fields } from '../front-matter'
import { dropped, hiddenByPaths, invocationOff, passage, WHY, type Loaded, type OptOut } from '../profile'

/** The first `---` ends it, even in the middle of a line. */
const FRONT_MATTER = /^---\s*\n([^]*?)---\s*\n?/
const SPECIAL = /[{}[\]*&#!|>%@`]|: /
const FIELD = /^([a-zA-Z_-]+):[^\S\r\n]+(\S.*)(\r?)/gm
/** With CRLF line ends it quotes nothing, if that could take a comment, an alias, a block or the like for text. */
const MAY_BE_YAML = /^[&!|>"'#]|^\*\w|\s#|^\[.*[^\]]$|^\{.*\}$/
const SHOWN_NAME = /^[\p{L}\p{M}\p{N}_.:-]{1,256}$/u
const LONGEST = 1536
const LONGEST_STAND_IN = 100
const JOINER = ' - '

/** Unlike the specification, Bun's parser lets a value start with a comma. */
function byBun(yaml: string, skill: SkillSource): Fields | null {
  return bySpecification(
    yaml.replaceAll('\r\n', '\n'),
    skill,
    /^Plain value cannot start with flow indicator character ,/,
  )
}

/** Its second try at YAML that does not parse: values with special characters go in quotes, and tabs become spaces. */
function repaired(yaml: string, skill: SkillSource): string {
  const needsQuotes = (value: string): boolean =>
    SPECIAL.test(value) && !/^(".*"|'.*')$/.test(value) && !(/^\[.*\]$/.test(value) && byBun(`list: ${value}`, skill))
  const isRisky = [...yaml.matchAll(FIELD)].some(([, , value = '']) => MAY_BE_YAML.test(value) && needsQuotes(value))
  return yaml
    .replace(FIELD, (line, key: string, value: string, end: string) =>
      needsQuotes(value) && !(end && isRisky) ? `${key}: "${value.replace(/["\\]/g, '\\$&')}"${end}` : line,
    )
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
}

interface Read {
  /** Null when there is no front matter that it can read. */
  readonly fields: Fields | null
  readonly body: string
  /** The line of a `---` that ends the front matter before its author meant. */
  readonly endsEarlyAt: number | null
}

const read = memo((skill: SkillSource): Read => {
  const text = skill.texts.get(skill.mainFile)?.text ?? skill.content
  const [head = '', yaml] = FRONT_MATTER.exec(text) ?? []
  const body = text.slice(head.length)
  if (yaml === undefined) return { fields: null, body, endsEarlyAt: null }
  const line = head.trimEnd().split('\n').length
  const fields = byBun(yaml, skill) ?? byBun(repaired(yaml, skill), skill)
  return { fields, body, endsEarlyAt: line < skill.text.bodyOffset ? line : null }
})

const isOff = (value: unknown): boolean => /^(false|no|off|0)$/i.test(String(value))

export function optOuts(skill: SkillSource): OptOut[] {
  const valueOf = (key: string): unknown => read(skill).fields?.get(key)?.value
  const found: OptOut[] = []
  if (isOn(valueOf('disable-model-invocation'))) {
    const off = invocationOff(skill, `/${skill.name}`)
    const remedy = phrase('finding.never-triggers.unreachable.remedy')
    found.push(isOff(valueOf('user-invocable')) ? { ...off, effect: 'unreachable', remedy } : off)
  }
  if ([valueOf('paths')].flat().some((pattern) => pattern && pattern !== '**')) found.push(hiddenByPaths(skill))
  return found
}

export const endsEarlyAt = (skill: SkillSource): number | null => read(skill).endsEarlyAt

// Not translated: this is what the agent sends to the model.
function firstLineOf(body: string): string {
  const line =
    /\S.*/
      .exec(body)?.[0]
      .trim()
      .replace(/^#+\s+/, '') ?? 'Skill'
  return line.length > LONGEST_STAND_IN ? `${line.slice(0, LONGEST_STAND_IN - 3)}...` : line
}

const spaced = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, ' ')
const escaped = (text: string): string => text.replaceAll('<', '&lt;').replaceAll('>', '&gt;')

/** `shown` is what it sends of the two, escaped and without its ellipsis. */
function passagesOf(description: string, whenToUse: string, shown: string): Passage[] {
  const whole = `${description}${JOINER}${whenToUse}`
  let [kept, room] = [0, shown.length]
  while (kept < whole.length && (room -= /[<>]/.test(whole.charAt(kept)) ? '&lt;'.length : 1) >= 0) kept++
  const second = passage('when_to_use', whenToUse, kept - description.length - JOINER.length)
  return [passage('description', description, kept), ...(whenToUse ? [second] : [])]
}

export function load(skill: SkillSource, folderName: string): Loaded {
  const { fields, body, endsEarlyAt } = read(skill)
  const valueOf = (key: string): unknown => fields?.get(key)?.value ?? ''
  const [optOut] = optOuts(skill)
  if (optOut) return dropped(optOut.reason)

  const own = typeof valueOf('description') === 'object' ? '' : String(valueOf('description')).trim()
  const [name, whenToUse] = [String(valueOf('name')), String(valueOf('when_to_use'))]
  const text = escaped(spaced(`${own || firstLineOf(body)}${whenToUse && `${JOINER}${whenToUse}`}`))
  const shown = text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text
  const preview = `- ${folderName}${SHOWN_NAME.test(name) && name !== folderName ? ` (${name})` : ''}: ${shown}`
  const early = endsEarlyAt && phrase('loading.ends-early', { line: endsEarlyAt })
  if (!own) {
    const why = early || (fields ? WHY.noDescription : skill.text.bodyOffset > 0 ? WHY.brokenYaml : WHY.noFrontMatter)
    const reason = sentences(why, phrase('loading.first-line-instead'))
    return { result: 'no-description', cutAt: null, reason, preview, passages: [] }
  }
  const passages = passagesOf(spaced(own), spaced(whenToUse), shown === text ? text : shown.slice(0, -1))
  if (shown !== text)
    return {
      result: 'cut',
      cutAt: LONGEST,
      reason: phrase('loading.long-description', { count: characterCount(text) }),
      preview,
      passages,
    }
  const isCut =
    early && (skill.text.fault ? skill.lines[endsEarlyAt - 1] : textField(skill.text, 'description'))?.includes('---')
  if (!isCut) return { result: 'loads', cutAt: null, reason: early || '', preview, passages }
  const meant = textField(skill.text, 'description') ?? ''
  const lost = /\s?---[^]*/.exec(meant)?.[0] ?? ''
  const ended = { ...passage('description', spaced(own)), lost }
  return { result: 'cut', cutAt: characterCount(own), reason: early, preview, passages: passages.with(0, ended) }
}
