import { READINESSES } from '../../../messages/library'
import { sentences } from '../../../messages/phrase'
import { say, words } from '../../../messages/say'
import { joined } from '../wording'
import type { Member } from './member'

export const summaryHeader = (): string[] => [
  say('library.column.skill'),
  say('record.version'),
  say('library.column.gate'),
]

export function errorText({ error }: Member<unknown>): string {
  return error ? words(sentences(error.message, error.remedy)) : ''
}

/** The cause of an error is under the skill's own heading. */
export function standingLabel({ standing }: Member<unknown>): string {
  return standing?.label ?? say('library.state.error')
}

/** A record of chosen runs says nothing of readiness. */
export function hasSummary(members: readonly Member<unknown>[]): boolean {
  return members.some(({ standing }) => standing)
}

export function totalsText(members: readonly Member<unknown>[]): string {
  if (members.length === 0) return say('library.record.empty')
  if (!hasSummary(members)) return say('skill-folder.library-name', { count: members.length })
  const byState = Map.groupBy(members, ({ standing }) => standing?.readiness ?? 'error')
  const parts = READINESSES.flatMap((state) => {
    const own = byState.get(state)
    return own ? say(`library.total.${state}`, { count: own.length }) : []
  })
  return say('cli.check.totals', { count: members.length, totals: joined('comma', parts) })
}
