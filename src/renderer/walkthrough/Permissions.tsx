import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { inForce, type Grant } from '../../domain/model/grant'
import type { Attempt, Run } from '../../domain/model/run'
import { offersIn } from '../../domain/results/offers'
import { grantLabel } from '../../messages/grant'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { act } from '../store'

/** A command may hold backticks, so it is shown apart from the sentence, exactly as it is. */
function GrantRow({ grant, children }: { readonly grant: Grant; readonly children?: ReactNode }): ReactNode {
  return (
    <li className="row top grant">
      <div className="grow">
        <p className="muted">{say(`grant.${grant.kind}.about`)}</p>
        <code>{grant.value}</code>
      </div>
      {children}
    </li>
  )
}

/** What the tester allowed in this attempt, with the choice to be asked no more in this run. */
export function PermissionOffers({ run, attempt }: { readonly run: Run; readonly attempt: Attempt }): ReactNode {
  const offers = run.isImported || run.finishedAt ? [] : offersIn(attempt.evidence, run.plan.remembered)
  const remember = (grants: readonly Grant[]) => () => void act(() => engine.rememberPermissions(grants))
  useShortcuts({ w: offers.length > 0 && remember(offers) })
  if (offers.length === 0) return null
  return (
    <section className="stack grant-offers" aria-label={say('grant.offer')}>
      <div className="row">
        <ShieldCheck className="toned accent" aria-hidden />
        <strong className="grow">{say('grant.offer')}</strong>
        <Button className="small" shortcut="W" onClick={remember(offers)}>
          {say('grant.remember', { count: offers.length })}
        </Button>
      </div>
      <ul className="stack">
        {offers.map((grant) => (
          <GrantRow key={grant.kind + grant.value} grant={grant}>
            {offers.length > 1 && (
              <Button
                className="quiet small"
                aria-label={say('grant.remember-one', { grant: grantLabel(grant) })}
                onClick={remember([grant])}
              >
                {say('grant.remember', { count: 1 })}
              </Button>
            )}
          </GrantRow>
        ))}
      </ul>
    </section>
  )
}

export function RememberedPermissions({ run }: { readonly run: Run }): ReactNode {
  const grants = inForce(run.plan.remembered)
  if (grants.length === 0) return null
  return (
    <section className="stack" aria-label={say('grant.list')}>
      <h2>{say('grant.list')}</h2>
      <ul className="stack">
        {grants.map(({ kind, value }) => (
          <GrantRow key={kind + value} grant={{ kind, value }}>
            {!run.isImported && (
              <Button
                className="small"
                aria-label={say('grant.withdraw-one', { grant: grantLabel({ kind, value }) })}
                onClick={() => void act(() => engine.withdrawPermission({ kind, value }))}
              >
                {say('grant.withdraw')}
              </Button>
            )}
          </GrantRow>
        ))}
      </ul>
      {!run.finishedAt && <p className="muted">{say('grant.list.about')}</p>}
    </section>
  )
}
