import type { Gate } from '../domain/gate/gate'
import { sizeLabel } from './amounts'
import { say } from './say'

export function packSize(count: number, bytes: number): string {
  return say('pack.size', { count, size: sizeLabel(bytes) })
}

/** A sign-off outlasts a later failure, so both are told. */
export function packStanding({ signOff, ready, blockers, waived }: Gate, version: string): string {
  const values = { version, count: blockers.length, waived: waived.length }
  if (!signOff) return say(ready ? 'pack.unsigned' : 'pack.unsigned-blocked', values)
  const signed = { ...values, tester: signOff.tester, date: signOff.createdAt.slice(0, 10) }
  return say(ready ? 'pack.signed' : 'pack.signed-blocked', signed)
}
