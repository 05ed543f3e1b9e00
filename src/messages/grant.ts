import type { Grant, Remembered } from '../domain/model/grant'
import { say } from './say'

/** All that it covers. */
export function grantLabel({ kind, value }: Grant): string {
  return say(`grant.${kind}`, { value })
}

/** For a record. `timeOf` writes a time as that record does. */
export function rememberedLabel(each: Remembered, timeOf: (iso: string) => string): string {
  const { tester, createdAt, withdrawnAt } = each
  const values = { grant: grantLabel(each), tester, time: timeOf(createdAt) }
  return withdrawnAt ? say('grant.withdrawn', { ...values, until: timeOf(withdrawnAt) }) : say('grant.given', values)
}
