import { Check, X } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout, ProblemText } from '../common/Callout'
import { Prose } from '../common/Said'
import { connect, desktop } from '../connection'
import { setStore, useStore } from '../store'

const DONE_MS = 4000
const dismiss = (): void => setStore({ notice: null })

export function Notices(): ReactNode {
  const notice = useStore((store) => store.notice)
  useEffect(() => {
    const timer = notice?.kind === 'done' && !notice.stays ? setTimeout(dismiss, DONE_MS) : undefined
    return () => clearTimeout(timer)
  }, [notice])
  if (!notice) return null
  const close = (
    <Button className="quiet small" aria-label={say('shell.dismiss')} onClick={dismiss}>
      <X />
    </Button>
  )
  return notice.kind === 'done' ? (
    <div className="notice" role="status">
      <div className="callout pass">
        <Check />
        <p className="grow">
          <Prose text={notice.text} />
        </p>
        {notice.stays && close}
      </div>
    </div>
  ) : (
    <div className="notice" role="alert">
      <Callout tone="fail" problem={notice.problem}>
        {close}
      </Callout>
    </div>
  )
}

export function Outage(): ReactNode {
  const outage = useStore((store) => store.outage)
  if (!outage) return null
  return (
    <div className="overlay">
      <div className="dialog" role="alertdialog" aria-modal aria-labelledby="outage">
        <h2 id="outage">{say('shell.outage')}</h2>
        <ProblemText problem={outage} />
        <Button className="primary push" autoFocus onClick={connect}>
          {desktop ? say('shell.start-engine') : say('common.try-again')}
        </Button>
      </div>
    </div>
  )
}
