import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { problem } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { ProblemText } from '../common/Callout'
import { engine } from '../connection'
import { useStore } from '../store'

/** Above any dialog, since a run, a draft or a self-test may be what waits. */
export function Installing(): ReactNode {
  const agents = useStore((store) => store.engine?.installing)
  if (!agents?.length) return null
  return (
    <div className="notice installing" role="status">
      <div className="callout accent">
        <LoaderCircle className="spin" />
        <ProblemText problem={problem('installer.waiting', { names: agents.map((id) => AGENT_NAMES[id]) })} />
        <Button onClick={() => void engine.cancelInstalling()}>{say('installer.cancel')}</Button>
      </div>
    </div>
  )
}
