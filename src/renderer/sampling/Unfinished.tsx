import type { ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { listOf } from '../../messages/say'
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
      ({ id, kind, finishedAt, isImported, isCandidate }) =>
        id !== shown && kind === 'sampling' && !finishedAt && !isImported && !isCandidate,
    )
    .slice(0, SHOWN)
    .map(({ id, startedAt, agents }) => (
      <Callout
        key={id}
        tone="accent"
        problem={{
          message: `The sampling of ${dateTime(startedAt)} on ${listOf(agents.map((agent) => AGENT_NAMES[agent]))} is unfinished.`,
          remedy: 'It can still be resumed.',
        }}
      >
        <Button onClick={() => void act(() => engine.openRun(id))}>Open it</Button>
      </Callout>
    ))
}
