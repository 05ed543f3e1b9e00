import { basename } from 'node:path'
import { stringify } from 'yaml'
import { phrase, problem } from '../../../messages/phrase'
import { textField, type SkillText } from '../../skills/front-matter'
import type { Mend } from '../fixes/edits'
import { setField } from '../fixes/fields'
import { requiredText } from '../required-text'
import type { Rule } from '../rule'

/** The specification allows letters of any script, so long as none is a capital. */
const VALID = /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+(-[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+)*$/u
const LONGEST = 64

/** It is absent, empty, or the folder's name read as a number. With a `Name:` there, the fix is to rename that. */
function leavesItToFolder({ fields }: SkillText, folderName: string): boolean {
  const field = fields.get('name')
  if (!field) return ![...fields.keys()].some((key) => /^name$/i.test(key))
  return (field.value ?? '') === '' || field.source === folderName
}

export const name: Rule = {
  id: 'name',
  check(skill) {
    const { text, folder } = skill
    if (text.fault) return []
    const folderName = basename(folder).normalize('NFC')
    const nameAsFolder = (): Mend | undefined =>
      VALID.test(folderName) && folderName.length <= LONGEST
        ? setField(skill, 'name', stringify(folderName).trim(), phrase('fix.name-as-folder'))
        : undefined
    const missing = requiredText(text, 'name', LONGEST, phrase('finding.name.how-to-write', { folder: folderName }))
    if (missing) return [{ ...missing, fix: leavesItToFolder(text, folderName) ? nameAsFolder() : undefined }]

    const value = (textField(text, 'name') ?? '').trim().normalize('NFC')
    const line = text.fields.get('name')?.line ?? 1
    if (!VALID.test(value)) {
      const words = value.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['my', 'skill']

      const fix = words.join('') === folderName.replaceAll('-', '') ? nameAsFolder() : undefined
      const invalid = problem('finding.name.invalid', { name: value, example: fix ? folderName : words.join('-') })
      return [{ severity: 'error', line, ...invalid, fix }]
    }
    if (value === folderName) return []
    return [{ severity: 'warning', line, ...problem('finding.name.not-folder', { name: value, folder: folderName }) }]
  },
}
