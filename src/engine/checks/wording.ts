import { isOn, textField } from '../skills/front-matter'
import type { SkillSource } from '../skills/source'

/** What the model chooses by. Null when there is none, or when the model never chooses this skill. */
export function routingText({ text }: SkillSource): string | null {
  const description = textField(text, 'description')
  return description && !isOn(text.fields.get('disable-model-invocation')?.value)
    ? `${description} ${textField(text, 'when_to_use') ?? ''}`
    : null
}

/** A Chinese or Japanese word is about two characters. */
export function wordCount(text: string): number {
  const dense = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu
  return (
    Math.round((text.match(dense)?.length ?? 0) / 2) + (text.replace(dense, ' ').match(/[\p{L}\p{N}]+/gu)?.length ?? 0)
  )
}

/** The wording rules know English and Chinese, and say nothing about other languages. */
export function isKnownLanguage(text: string): boolean {
  return !/[\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Thai}]|\b(und|für|cuando|para|pour|quand|quando)\b/u.test(
    text,
  )
}
