import { memo } from '../../../domain/model/memo'
import { characterCount } from '../../../domain/model/words'
import { phrase } from '../../../messages/phrase'
import type { SkillSource } from '../../skills/source'
import { dropped, escapedXml, hiddenByPaths, invocationOff, passage, WHY, type Loaded, type OptOut } from '../profile'
import { firstLineOf, fits, JOINER } from './budget'
import { frontMatterOf, isMapping, type Values } from './front-matter'

const NAME = /^[\p{L}\p{N}_:.-]+$/u
const LEAVES_PROJECT = /^([\\/]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i

const read = memo(frontMatterOf)

/** A list is joined with commas, and a mapping has no text. */
function textOf(value: unknown): string {
  const parts = [value].flat(Infinity).filter((part) => part !== null && part !== undefined)
  return parts.some(isMapping) ? '' : parts.map(String).join()
}

const patternsIn = ({ paths }: Values): string[] =>
  Array.isArray(paths) ? paths.flatMap((each) => textOf(each).trim() || []) : []

function faultyField(values: Values): string | undefined {
  const { model = null, allowedTools = null, paths = null } = values
  if (allowedTools !== null && !Array.isArray(allowedTools)) return 'allowedTools'
  const isOutside = patternsIn(values).some((pattern) => LEAVES_PROJECT.test(pattern))
  if (isOutside || (paths !== null && !Array.isArray(paths))) return 'paths'
  return model !== null && typeof model !== 'string' ? 'model' : undefined
}

export function optOuts(skill: SkillSource): OptOut[] {
  const { values = {} } = read(skill) ?? {}
  const isOff = [true, 'true'].includes(values['disable-model-invocation'] as string)
  return [
    ...(isOff ? [invocationOff(skill, `/${skill.name}`)] : []),
    ...(patternsIn(values)[0] ? [hiddenByPaths(skill)] : []),
  ]
}

function previewOf(name: string, text: string): string {
  // Not translated: this is what the agent sends to the model.
  return `<name>\n${name}\n</name>\n<description>\n${escapedXml(text)} (project)\n</description>`
}

function told(name: string, description: string, whenToUse: string): Loaded {
  const preview = previewOf(name, whenToUse ? description + JOINER + whenToUse : description)
  const first = firstLineOf(description)
  const isWhole = fits([preview])
  const isCut = !isWhole && (first !== description.trim() || whenToUse !== '')
  const passages = [
    passage('description', description.trim(), isWhole ? undefined : first.length),
    ...(whenToUse ? [passage('when_to_use', whenToUse, isWhole ? undefined : 0)] : []),
  ]
  const sent = { preview: isWhole ? preview : previewOf(name, first), passages }
  return isCut
    ? { ...sent, result: 'cut', cutAt: characterCount(first), reason: phrase('loading.first-line-only') }
    : { ...sent, result: 'loads', cutAt: null, reason: '' }
}

export function load(skill: SkillSource): Loaded {
  const found = read(skill)
  if (!found) return dropped(WHY.noFrontMatter)
  const { values, isYaml } = found
  const [name, description] = [textOf(values.name), textOf(values.description)]
  if (!name || !description.trim()) return dropped(!isYaml ? WHY.brokenYaml : name ? WHY.noDescription : WHY.noName)
  if (!NAME.test(name)) return dropped(phrase('loading.name-signs'))
  const field = faultyField(values)
  if (field) return dropped(phrase('loading.field-type', { field }))
  const [optOut] = optOuts(skill)
  if (optOut) return dropped(optOut.reason)
  const loaded = told(name, description, typeof values.when_to_use === 'string' ? values.when_to_use : '')
  // Line by line, all that it gets of a block is the sign that opens it.
  const isLost = !isYaml && /^[|>][-+\d]*( +#.*)?$/.test(description)
  return isLost ? { ...loaded, result: 'no-description', reason: WHY.brokenYaml, passages: [] } : loaded
}
