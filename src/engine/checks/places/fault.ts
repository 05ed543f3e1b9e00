import { phrase, problem } from '../../../messages/phrase'
import type { SkillFile } from '../../skills/files'
import type { Report, Subject } from '../rule'

export const MB = 1024 * 1024

/** One of a place's rules, broken. `message` does not name the place, so that places can share a finding. */
export interface Fault extends Omit<Report, 'severity'> {
  /** The site accepts the upload, but its review may not publish it. */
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
  return [{ line: 1, ...problem('finding.publish.too-many-files', { count: files.length, limit: most }) }]
}

export function tooLarge(files: readonly SkillFile[], most: number): Fault[] {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0)
  if (total <= most) return []
  const [largest] = files.toSorted((a, b) => b.bytes - a.bytes)
  // The total is not in the message, so that sites with the same limit share one finding.
  return [
    {
      line: 1,
      message: phrase('finding.publish.too-large', { limit: most / MB }),
      remedy: phrase('finding.publish.too-large.remedy', { total: Math.round(total / MB), largest: largest?.path }),
    },
  ]
}

export function largeFiles(files: readonly SkillFile[], most: number): Fault[] {
  return files
    .filter(({ bytes }) => bytes > most)
    .map(({ path: file }) => ({ file, line: 1, ...problem('finding.publish.large-file', { file, limit: most / MB }) }))
}

export function otherSkillFiles(files: readonly SkillFile[], name: RegExp): Fault[] {
  return files
    .filter(({ path }) => name.test(path))
    .map(({ path: file }) => ({
      file,
      line: 1,
      ...problem('finding.publish.second-skill-file', { file }),
    }))
}
