import { megabytes, sizeLabel } from '../../../messages/amounts'
import type { SkillFile } from '../../skills/files'
import type { Report, Subject } from '../rule'

export const MB = 1024 * 1024

/** One of a place's rules, broken. `message` does not name the place, so that places can share a finding. */
export interface Fault extends Omit<Report, 'severity'> {
  /** The place takes the skill, but may hold it back. */
  readonly isCaution?: true
  /** The rule that makes this an error wherever the skill goes. */
  readonly toldBy?: string
  /** Worth a note even when no place is declared. */
  readonly isCommon?: true
}

const NEVER_PACKED = /^evals\/|\.pyc$|(^|\/)\.DS_Store$/

/** What a zip of the folder holds, less what Anthropic's packager leaves out and the user's keys. */
export function packedFiles({ files, belonging }: Subject): SkillFile[] {
  return files.filter(({ path }) => !NEVER_PACKED.test(path) && belonging.leftOut.get(path) !== 'private')
}

export function tooMany(files: readonly SkillFile[], most: number): Fault[] {
  if (files.length <= most) return []
  const message = `It has ${files.length.toLocaleString('en')} files, and the limit is ${most}.`
  return [{ line: 1, message, remedy: 'Join small files, or move tests and samples out of the skill’s folder.' }]
}

export function tooLarge(files: readonly SkillFile[], most: number): Fault[] {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0)
  if (total <= most) return []
  const [largest] = files.toSorted((a, b) => b.bytes - a.bytes)
  const message = `Its files are over the limit of ${megabytes(most)} in all.`
  return [
    { line: 1, message, remedy: `They come to ${sizeLabel(total)}. Move out large ones, such as ${largest?.path}.` },
  ]
}

export function largeFiles(files: readonly SkillFile[], most: number): Fault[] {
  return files
    .filter(({ bytes }) => bytes > most)
    .map(({ path: file }) => {
      const message = `${file} is over the limit of ${megabytes(most)} for one file.`
      return { file, line: 1, message, remedy: 'Split it, or have a script download it.' }
    })
}

export function otherSkillFiles(files: readonly SkillFile[], name: RegExp): Fault[] {
  return files
    .filter(({ path }) => name.test(path))
    .map(({ path: file }) => ({
      file,
      line: 1,
      message: `${file} is a second SKILL.md, and an upload may hold only one.`,
      remedy: 'Rename it, for example to SKILL.template.md, or move it out and upload it by itself.',
    }))
}
