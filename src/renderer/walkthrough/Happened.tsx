import { Info, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { conversationOf } from '../../domain/judge/conversation'
import type { Judgement } from '../../domain/judge/judgement'
import { loadedAfterFollowUp } from '../../domain/judge/outcome'
import { isStatedFor } from '../../domain/model/agent'
import { eventsOf, phaseOf, tokensOf } from '../../domain/model/evidence'
import type { Attempt } from '../../domain/model/run'
import { seconds } from '../../messages/amounts'
import { outcomeLabel, whyText } from '../../messages/outcome'
import { say } from '../../messages/say'
import { ProblemText } from '../common/Callout'
import { Mark, TONES } from '../common/Mark'
import { Timeline } from './Timeline'

interface Props {
  readonly attempt: Attempt | undefined
  readonly judgement: Judgement | undefined
  readonly isLive: boolean
}

function cost({ case: snapshot, evidence, agent }: Attempt): string {
  const { events } = conversationOf(snapshot, evidence)
  const end = eventsOf(events, 'turn-ended').at(-1)
  const tokens = tokensOf(events)
  return end && !isStatedFor(agent)
    ? seconds(end.at) + (tokens ? ` · ${say('walk.tokens', { count: tokens })}` : '')
    : ''
}

function OutcomeCard({
  attempt,
  judgement,
  isLive,
}: Props & { readonly attempt: Attempt; readonly judgement: Judgement }): ReactNode {
  const { outcome, basis, triggering } = judgement
  const result = outcome && (triggering ?? (outcome === 'not-measured' || outcome === 'denied' ? 'not-measured' : null))
  const problem = whyText(judgement)
  const isStated = isStatedFor(attempt.agent)
  const phase = isStated ? 'reporting' : phaseOf(attempt.evidence)
  const undecided = phase !== 'idle' && say(`walk.undecided.${phase}`)
  return (
    <div className={`outcome stack ${result ? TONES[result] : 'plain'}`}>
      <div className="row wrap" role="status" aria-label={say('walk.outcome')}>
        {result ? (
          <Mark kind={result} />
        ) : !outcome && isLive ? (
          <LoaderCircle className="spin muted" />
        ) : (
          <Info className="muted" />
        )}
        <strong className="toned">{outcome ? outcomeLabel(outcome) : undecided}</strong>
        <span className="muted">
          {loadedAfterFollowUp(attempt.evidence)
            ? say('walk.loaded-later')
            : basis !== 'observed' && say(`walk.known.${basis}`)}
        </span>
      </div>
      {problem && <ProblemText problem={problem} />}
      {!isStated && <Timeline evidence={attempt.evidence} />}
    </div>
  )
}

export function Happened({ attempt, judgement, isLive }: Props): ReactNode {
  return (
    <section className="stack">
      <h2 className="row">
        {say('walk.happened')} <span className="push">{attempt && cost(attempt)}</span>
      </h2>
      {attempt && judgement ? (
        <OutcomeCard {...{ attempt, judgement, isLive }} />
      ) : (
        <p className="outcome plain muted">{say('walk.not-sent')}</p>
      )}
    </section>
  )
}
