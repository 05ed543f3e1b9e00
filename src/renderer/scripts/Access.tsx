import { Globe, ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ScriptAccess } from '../../domain/model/scripts'
import { problem } from '../../messages/phrase'
import { say } from '../../messages/say'
import { unconfinedText } from '../../messages/scripts'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { engine } from '../connection'
import { act } from '../store'

/** What the skill's code can reach, with buttons to allow or deny the network. */
export function Access({ unconfined, network }: ScriptAccess): ReactNode {
  const allow = (isAllowed: boolean) => () => void act(() => engine.allowNetwork(isAllowed))
  if (unconfined) return <Callout tone="warn" problem={unconfinedText(unconfined)} />
  if (network === 'withheld')
    return (
      <Callout tone="accent" problem={problem('scripts-screen.network')}>
        <Button className="primary" onClick={allow(true)}>
          {say('scripts-screen.network.allow')}
        </Button>
      </Callout>
    )
  return (
    <div className="row muted">
      {network === 'allowed' ? <Globe /> : <ShieldCheck />}
      <p className="grow">
        {network === 'allowed' ? say('scripts-screen.sandbox.online') : say('scripts-screen.sandbox.offline')}
      </p>
      {network === 'allowed' && (
        <Button className="small" onClick={allow(false)}>
          {say('scripts-screen.network.stop')}
        </Button>
      )}
    </div>
  )
}
