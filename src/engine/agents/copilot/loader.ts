import { posix } from 'node:path'
import { memo } from '../../../domain/model/memo'
import { isPhrase, type Phrase } from '../../../domain/model/phrase'
import { phrase } from '../../../messages/phrase'
import type { SkillSource } from '../../skills/source'
import { byLibYaml, type Fields } from '../front-matter'
import { asXml, dropped, escapedXml, invocationOff, overLimit, WHY, type Loaded, type OptOut } from '../profile'

const FRONT_MATTER = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/
const NAME = /^[a-z\d][\w.: -]*$/i
/** In UTF-16 units. */
const LONGEST = { name: 64, description: 1024 }
const STAND_IN_LINES = 3

const isText = (value: unknown): value is string => typeof value === 'string'
const isSwitch = (value: unknown): boolean => typeof value === 'boolean'
/** Any of these with another type makes it refuse the skill. */
const TYPES: Readonly<Record<string, readonly ['text' | 'switch', (value: unknown) => boolean]>> = {
  name: ['text', isText],
  description: ['text', isText],
  'argument-hint': ['text', isText],
  'allowed-tools': ['text', (value) => [value].flat().every(isText)],
  'user-invocable': ['switch', isSwitch],
  'disable-model-invocation': ['switch', isSwitch],
}

function repeatsKey(yaml: string, fields: Fields): boolean {
  const keys = [...yaml.matchAll(/^["']?([^\s"'#][^\n"':]*?)["']? *:(?=\s|$)/gm)].map(([, key = '']) => key)
  return keys.some((key, index) => fields.has(key) && keys.indexOf(key) < index)
}

interface Read {
  readonly fields: Fields
  readonly body: string
  /** The description is a block at the very end. It parses no line break after the last line, so that has none. */
  readonly endsInDescription: boolean
}

const read = memo((skill: SkillSource): Read | Phrase => {
  const [head = '', yaml] = FRONT_MATTER.exec(skill.content) ?? []
  if (yaml === undefined) return WHY.noFrontMatter
  const fields = byLibYaml(yaml, skill)
  if (!fields || (skill.text.fault && repeatsKey(yaml, fields))) return WHY.brokenYaml
  for (const [field, [type, fits]] of Object.entries(TYPES))
    if (fields.has(field) && !fits(fields.get(field)?.value)) return phrase('loading.strict-type', { field, type })
  const last = yaml.split(/\n(?=\S)/).at(-1) ?? ''
  const isOpen = /^\W?description\W?\s*:\s*[|>]\d?(\+|[^]*\S[^\S\n]*$)/.test(last)
  return { fields, body: skill.content.slice(head.length), endsInDescription: isOpen }
})

export function optOuts(skill: SkillSource): OptOut[] {
  const found = read(skill)
  const isOff = !isPhrase(found) && found.fields.get('disable-model-invocation')?.value === true
  return isOff ? [invocationOff(skill, `/${skill.name}`)] : []
}

function standIn(body: string): string {
  const lines = body.split('\n').map((line) => line.trim())
  const prose = lines.filter((line) => line !== '' && !line.startsWith('#'))
  return prose.slice(0, STAND_IN_LINES).join(' ').slice(0, LONGEST.description)
}

export function load(skill: SkillSource, folder: string): Loaded {
  const found = read(skill)
  if (isPhrase(found)) return dropped(found)
  const textOf = (field: string): string | undefined => found.fields.get(field)?.value as string | undefined
  const name = textOf('name')?.trim() ?? posix.basename(folder)
  const description = found.endsInDescription ? textOf('description')?.replace(/\n$/, '') : textOf('description')
  if (name.length > LONGEST.name) return dropped(phrase('loading.long-name', { limit: LONGEST.name }))
  if (!NAME.test(name)) return dropped(phrase('loading.name-not-ascii'))
  if (description && description.length > LONGEST.description) return overLimit(LONGEST.description, description.length)
  const [optOut] = optOuts(skill)
  if (optOut) return dropped(optOut.reason)

  const told = description ?? standIn(found.body)
  const { preview } = asXml(name.replace(/ +/g, '-'), escapedXml(told))
  const loaded = { ...asXml(name, description ?? ''), preview }
  return description === undefined && told ? { ...loaded, reason: phrase('loading.first-lines-instead') } : loaded
}
