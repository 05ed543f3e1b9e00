import { Globe, ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ScriptAccess } from '../../domain/model/scripts'
import { unconfinedText } from '../../messages/scripts'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { engine } from '../connection'
import { act } from '../store'

const NETWORK = {
  message: 'The skill says that its tests need the network. Do you allow that?',
  remedy:
    'Its tests then reach the internet and the servers on this machine, after every save. Until then they cannot pass. You can take it back here.',
}

/** What the skill's code can reach, and the tester's say in that. */
export function Access({ unconfined, network }: ScriptAccess): ReactNode {
  const allow = (isAllowed: boolean) => () => void act(() => engine.allowNetwork(isAllowed))
  if (unconfined) return <Callout tone="warn" problem={unconfinedText(unconfined)} />
  if (network === 'withheld')
    return (
      <Callout tone="accent" problem={NETWORK}>
        <Button className="primary" onClick={allow(true)}>
          Allow the network
        </Button>
      </Callout>
    )
  return (
    <div className="row muted">
      {network === 'allowed' ? <Globe /> : <ShieldCheck />}
      <p className="grow">
        {network === 'allowed'
          ? 'Confined to a copy of the skill. You have allowed the network.'
          : 'Confined to a copy of the skill, with no network.'}
      </p>
      {network === 'allowed' && (
        <Button className="small" onClick={allow(false)}>
          Stop allowing
        </Button>
      )}
    </div>
  )
}
