import { verdictOfGate } from '../domain/gate/gate'
import type { Release } from '../domain/gate/release'
import { gateLabel } from './gate'
import { say } from './say'

export const READINESSES = ['ready', 'fail', 'incomplete', 'no-cases', 'error'] as const

export type Readiness = (typeof READINESSES)[number]

/** A release check in one word, for a list of many skills. */
export function readinessOf(release: Release | null | undefined): Readiness {
  if (!release?.revision) return 'error'
  const verdict = verdictOfGate(release.gate)
  if (verdict !== 'not-measured') return verdict === 'pass' ? 'ready' : 'fail'
  return release.cases.length === 0 ? 'no-cases' : 'incomplete'
}

export function readinessLabel(release: Release | null | undefined): string {
  const readiness = readinessOf(release)
  if (!release || readiness === 'error') return say('library.state.error')
  if (readiness === 'no-cases') return say('library.state.no-cases')
  const { gate } = release
  if (!gate.ready) return say('library.gate.blocked', { count: gate.blockers.length, hasFailed: readiness === 'fail' })
  return gate.signOff ? say('library.gate.signed', { label: gateLabel(gate) }) : gateLabel(gate)
}
