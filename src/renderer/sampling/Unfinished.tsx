import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { problem } from '../../messages/phrase'
import { listOf, say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { dateTime } from '../common/format'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act } from '../store'

const SHOWN = 3

/** The skill's other samplings that can be resumed. */
export function Unfinished({ shown }: { readonly shown: string }): ReactNode {
  const runs = useAnswer(['listRuns'], () => engine.listRuns()) ?? []
  return runs
    .filter(
      ({ id, kind, finishedAt, isImported, isCandidate, isRouting }) =>
        id !== shown && kind === 'sampling' && !finishedAt && !isImported && !isCandidate && !isRouting,
    )
    .slice(0, SHOWN)
    .map(({ id, startedAt, agents }) => (
      <Callout
        key={id}
        tone="accent"
        problem={problem('sampling-screen.unfinished', {
          date: dateTime(startedAt),
          agents: listOf(agents.map((agent) => AGENT_NAMES[agent])),
        })}
      >
        <Button onClick={() => void act(() => engine.openRun(id))}>{say('sampling-screen.open')}</Button>
      </Callout>
    ))
}
