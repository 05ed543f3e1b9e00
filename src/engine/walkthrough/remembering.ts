import { inForce, isSameGrant, type Grant } from '../../domain/model/grant'
import { LIMITS } from '../../domain/model/limits'
import { attemptsOf, type Run } from '../../domain/model/run'
import { offersIn } from '../../domain/results/offers'
import { refusal } from '../../messages/problem'
import { MASK } from '../secrets/spans'
import { now, type Db } from '../store/database'
import { setPlan } from '../store/runs'
import { testerName } from '../store/settings'

/** Only what the tester has allowed in one of the run's attempts can be remembered. */
export function remember(db: Db, run: Run, grants: readonly Grant[]): void {
  const { remembered = [] } = run.plan
  const offers = run.isImported ? [] : attemptsOf(run).flatMap(({ evidence }) => offersIn(evidence, remembered))
  const fresh = grants.filter((grant) => !inForce(remembered).some((each) => isSameGrant(each, grant)))
  if (!fresh.every((grant) => offers.some((each) => isSameGrant(each, grant)))) throw refusal('grant.not-allowed')
  if (fresh.some(({ value }) => value.includes(MASK))) throw refusal('grant.has-secret')
  if (inForce(remembered).length + fresh.length > LIMITS.grants)
    throw refusal('grant.too-many', { limit: LIMITS.grants })
  const added = fresh.map((grant) => ({ ...grant, tester: testerName(db), createdAt: now(), withdrawnAt: null }))
  setPlan(db, run.id, { ...run.plan, remembered: [...remembered, ...added] })
}

export function withdraw(db: Db, { id, plan }: Run, grant: Grant): void {
  const remembered = plan.remembered?.map((each) =>
    isSameGrant(each, grant) ? { ...each, withdrawnAt: each.withdrawnAt ?? now() } : each,
  )
  setPlan(db, id, { ...plan, remembered })
}
