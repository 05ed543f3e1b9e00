import type { ManualItem } from '../domain/gate/manual'
import type { ManualResult } from '../domain/model/scripts'
import { revisionLabel } from '../domain/model/skill'
import { say } from './say'

/** Who found what, on which version. `timeOf` writes a time as the screen or the record does. */
export function manualResultLabel(result: ManualResult, timeOf: (iso: string) => string): string {
  const { verdict, tester, createdAt, revision, note } = result
  const values = { verdict, tester, time: timeOf(createdAt), revision: revisionLabel(revision) }
  return say('manual.result', { ...values, note, hasNote: note !== '' })
}

export function manualLines({ name, state, results }: ManualItem, timeOf: (iso: string) => string): string[] {
  if (results.length === 0) return [say('manual.line.none', { name })]
  const isStale = state === 'stale'
  return results.map((each) => say('manual.line', { name, isStale, result: manualResultLabel(each, timeOf) }))
}
