import { isDamage, type Problem } from '../../domain/model/problem'
import { skillNameAt } from '../../engine/skills/source'
import { problemOf } from '../../messages/problem'
import { EXIT, printJson, type Exit } from '../output'

/** What a command says of each skill in a library, before its own fields. */
export interface Entry {
  readonly path: string
  readonly name: string
  readonly exitCode: Exit
  /** Why the command could not do its work on this skill. */
  readonly error?: Problem | undefined
}

const WORST_FIRST = [EXIT.badInput, EXIT.failed, EXIT.notMeasured]

export function worstExit(entries: readonly Pick<Entry, 'exitCode'>[]): Exit {
  return WORST_FIRST.find((code) => entries.some(({ exitCode }) => exitCode === code)) ?? EXIT.passed
}

/** One skill's error stops no other. A damaged database is no fault of a skill, and ends the command. */
export function brokenEntry(folder: string, error: unknown): Entry & { readonly error: Problem } {
  if (isDamage(error)) throw error
  return { path: folder, name: skillNameAt(folder), exitCode: EXIT.badInput, error: problemOf(error) }
}

/** `whole` has the fields that are about the library, and no one skill. */
export function printEntries<Own extends Entry>(
  entries: readonly Own[],
  fieldsOf: (entry: Own) => object | undefined,
  whole: object = {},
): Promise<void> {
  return printJson(() => ({
    skills: entries.map((entry) => {
      const { path, name, exitCode, error } = entry
      return { path, name, exitCode, error, ...fieldsOf(entry) }
    }),
    ...whole,
  }))
}
