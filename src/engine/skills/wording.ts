import { isOn, textField } from './front-matter'
import type { SkillSource } from './source'

/** What the model chooses by. Null when there is none, or when the model never chooses this skill. */
export function routingText({ text }: SkillSource): string | null {
  const description = textField(text, 'description')
  return description && !isOn(text.fields.get('disable-model-invocation')?.value)
    ? `${description} ${textField(text, 'when_to_use') ?? ''}`
    : null
}

const ABOUT_SKILLS = /\b(skills?|plugins?|hooks?|commands?)\b|技能|插件/i
const MAKES = /(^|-)(creat|develop|writ|author|build|mak|structur|eval|review|improv|guide|sett)/

/** A skill about making skills is full of paths and variables that are only examples. */
export function teachesSkills({ name, text: { body } }: SkillSource): boolean {
  return (ABOUT_SKILLS.test(name) && MAKES.test(name)) || body.split(/(?<![/\w])SKILL\.md/, 8).length > 7
}

/** A Chinese or Japanese word is about two characters. */
export function wordCount(text: string): number {
  const dense = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu
  return (
    Math.round((text.match(dense)?.length ?? 0) / 2) + (text.replace(dense, ' ').match(/[\p{L}\p{N}]+/gu)?.length ?? 0)
  )
}

const OTHER_LANGUAGE =
  /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Thai}\p{sc=Hebrew}\p{sc=Devanagari}ığşłżěřđơư]|\b(und|für|wenn|cuando|para|pour|quand|lorsque|quando|voor|wanneer|untuk|och)\b/u

/** The wording rules know English and Chinese, and say nothing about other languages. */
export function isKnownLanguage(text: string): boolean {
  return !OTHER_LANGUAGE.test(text)
}
