import { memo } from '../../../domain/model/memo'
import type { Wording } from '../../../domain/model/phrase'
import { characterCount } from '../../../domain/model/words'
import { phrase } from '../../../messages/phrase'
import type { SkillSource } from '../../skills/source'
import { betweenLooseFences, byJsYaml } from '../front-matter'
import { dropped, invocationOff, passage, WHY, type Loaded, type OptOut } from '../profile'

/** In UTF-16 units, with the three dots that end a description which is cut. */
export const LONGEST = 250
const DOTS = '...'
const WHEN_TO_USE = /^when([-_]to[-_]use|ToUse)$/
const INVOCATION_OFF = /^disable(-model-invocation|_model_invocation|ModelInvocation)$/

type Values = Readonly<Record<string, unknown>>

const textOf = (value: unknown): string => (typeof value === 'string' ? value.trim() : '')

/** Of a field's several spellings, the last in the file counts. */
const spelt = (values: Values, key: RegExp): unknown => Object.entries(values).findLast(([each]) => key.test(each))?.[1]

const read = memo((skill: SkillSource): { values: Values; fault?: Wording } => {
  const yaml = betweenLooseFences(skill)
  if (yaml === null) return { values: {}, fault: WHY.noFrontMatter }
  const values = byJsYaml(yaml.trim())
  return values ? { values } : { values: {}, fault: WHY.brokenYaml }
})

export function optOuts(skill: SkillSource): OptOut[] {
  return spelt(read(skill).values, INVOCATION_OFF) === true ? [invocationOff(skill, `/skill:${skill.name}`)] : []
}

/** It never cuts inside what a reader sees as one character. */
function unitsKept(description: string): number {
  if (description.length <= LONGEST) return description.length
  return new Intl.Segmenter().segment(description).containing(LONGEST - DOTS.length)?.index ?? 0
}

export function load(skill: SkillSource): Loaded {
  const { values, fault } = read(skill)
  if (fault) return dropped(fault)
  const [name, description] = [textOf(values.name), textOf(values.description)]
  if (!name) return dropped(WHY.noName)
  if (!description) return dropped(WHY.noDescription)
  if (values.type !== undefined && !['prompt', 'inline'].includes(textOf(values.type)))
    return dropped(phrase('loading.unlisted-type'))
  const [optOut] = optOuts(skill)
  if (optOut) return dropped(optOut.reason)

  const [kept, written] = [unitsKept(description), spelt(values, WHEN_TO_USE)]
  const whenToUse = typeof written === 'string' ? written : ''
  const isCut = kept < description.length
  // Not translated: this is what the agent sends to the model.
  const when = whenToUse && `\n  When to use: ${whenToUse}`
  const told = {
    preview: `- ${name}: ${description.slice(0, kept)}${isCut ? DOTS : ''}${when}`,
    passages: [passage('description', description, kept), ...(whenToUse ? [passage('when_to_use', whenToUse)] : [])],
  }
  if (!isCut) return { result: 'loads', cutAt: null, reason: '', ...told }
  const reason = phrase('loading.long-description', { count: characterCount(description) })
  return { result: 'cut', cutAt: LONGEST, reason, ...told }
}
