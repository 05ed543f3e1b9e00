import '../sampling/sampling.css'
import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useCallback, useState, type ReactNode } from 'react'
import { judgeAttempt } from '../../domain/judge/judgement'
import { AGENT_NAMES } from '../../domain/model/agent'
import { lastOfEachTester } from '../../domain/model/review'
import type { Attempt } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import { TerminalView } from '../agent-pane/TerminalView'
import { Views } from '../agent-pane/Views'
import { Button } from '../common/Button'
import { closeDialog, Modal } from '../common/Dialog'
import { ExpectChip } from '../common/ExpectChoice'
import { Mark } from '../common/Mark'
import { dateTime } from '../common/format'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { Pinned } from '../sampling/CellDialog'
import { Expectations } from '../walkthrough/Expectations'
import { Explanation } from '../walkthrough/Explanation'
import { Happened } from '../walkthrough/Happened'

function Reviews({ attempt }: { readonly attempt: Attempt }): ReactNode {
  const reviews = lastOfEachTester(attempt.reviews)
  return (
    <section className="reviews" aria-label="Reviews" hidden={reviews.length === 0}>
      {reviews.map(({ id, verdict, score, tester, note, createdAt }) => (
        <div key={id} className="stack tight">
          <p className="row">
            <Mark kind={verdict} /> {score} <strong className="ellipsis">{tester}</strong>
          </p>
          {note && <p>{note}</p>}
          <small className="muted">{dateTime(createdAt)}</small>
        </div>
      ))}
    </section>
  )
}

/** Stored attempts, of any run, with their evidence, files and terminal recording. */
export function AttemptDialog({ attemptIds }: { readonly attemptIds: readonly string[] }): ReactNode {
  const attempts = useAnswer(
    useCallback(() => Promise.all(attemptIds.map((id) => engine.readAttempt(id))), [attemptIds]),
  )
  const [chosen, choose] = useState('')
  const [view, setView] = useState<string>()
  // What went wrong is what the tester came to see.
  const attempt =
    attempts?.find(({ id }) => id === chosen) ??
    attempts?.find((each) => judgeAttempt(each).result === 'fail') ??
    attempts?.[0]
  if (!attempts || !attempt) return null
  const { id, case: snapshot, agent, revision, startedAt, mode } = attempt
  const judgement = judgeAttempt(attempt)
  const main = { label: 'Terminal', isText: false, content: <TerminalView id={id} isLive={false} /> }
  return (
    <Modal className="wide cell-dialog">
      <section className="case-pane">
        <div className="body">
          <header className="stack">
            <div className="row">
              <ExpectChip expect={snapshot.expect} />
              <span className="muted ellipsis">
                {[AGENT_NAMES[agent], revisionLabel(revision), dateTime(startedAt)].join(' · ')}
              </span>
            </div>
            <Radix.Title asChild>
              <h1 className={snapshot.prompt.length > 160 ? 'long' : ''}>{snapshot.prompt}</h1>
            </Radix.Title>
            <div className="row wrap" role="group" aria-label="Attempts" hidden={attempts.length === 1}>
              {attempts.map((each, index) => (
                <Button
                  key={each.id}
                  className="small accent"
                  aria-pressed={each === attempt}
                  onClick={() => choose(each.id)}
                >
                  <Mark kind={judgeAttempt(each).result ?? 'unvisited'} /> Attempt {index + 1}
                </Button>
              ))}
            </div>
          </header>
          <Happened {...{ attempt, judgement }} isLive={false} />
          <Explanation {...{ attempt, judgement }} />
          <Expectations {...{ snapshot, judgement }} checklist={undefined} />
          <Reviews attempt={attempt} />
          {attempt.agentVersion && <Pinned attempt={attempt} />}
        </div>
      </section>
      <Views
        {...{ attempt, setView, ...(mode === 'live' && { main }) }}
        view={mode === 'live' ? (view ?? 'main') : !view || view === 'main' ? 'reply' : view}
        revisionId={revision.id}
        status={
          <Button className="quiet small push" aria-label="Close" onClick={closeDialog}>
            <X />
          </Button>
        }
      />
    </Modal>
  )
}
