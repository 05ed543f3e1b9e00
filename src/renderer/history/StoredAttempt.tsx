import '../sampling/sampling.css'
import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import type { EngineApi } from '../../domain/contract'
import { conversationOf } from '../../domain/judge/conversation'
import { expectationsOf, isForTester } from '../../domain/judge/expectations'
import { judgeAttempt } from '../../domain/judge/judgement'
import type { Result } from '../../domain/model/expectation'
import { opinionsOf } from '../../domain/model/opinion'
import { VERDICTS, type Ticks, type Verdict } from '../../domain/model/review'
import { meanScore } from '../../domain/model/rubric'
import { shownRuling } from '../../domain/model/ruling'
import type { Attempt } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import { verdictOfAttempt } from '../../domain/results/digest'
import { columnPhrase } from '../../messages/column'
import { criteriaLabel, shortScore } from '../../messages/figures'
import { say, words } from '../../messages/say'
import { effortLabel, setupLabel } from '../../messages/setup'
import { TerminalView } from '../agent-pane/TerminalView'
import { Views } from '../agent-pane/Views'
import { Button } from '../common/Button'
import { closeDialog, Modal } from '../common/Dialog'
import { ExpectChip } from '../common/ExpectChoice'
import { Mark } from '../common/Mark'
import { dateTime } from '../common/format'
import { refreshResults } from '../common/use-answer'
import { engine } from '../connection'
import { act, useStore } from '../store'
import { Expectations, withAllTicked } from '../walkthrough/Expectations'
import { Explanation } from '../walkthrough/Explanation'
import { Happened } from '../walkthrough/Happened'
import { Scores, VerdictButtons } from '../walkthrough/ReviewControls'
import { makeGolden } from '../walkthrough/golden'
import { useHeldKeys } from './use-held-keys'

function Reviews({ attempt }: { readonly attempt: Attempt }): ReactNode {
  const opinions = opinionsOf(attempt.reviews)
  return (
    <section className="reviews" aria-label={say('history.attempt.reviews')} hidden={opinions.length === 0}>
      {opinions.map(({ testerId, verdict, scoring, tester, note, since }) => (
        <div key={testerId} className="stack tight">
          <p className="row">
            <Mark kind={verdict ?? 'unreviewed'} /> {shortScore(scoring && meanScore(scoring.scores))}{' '}
            <strong className="ellipsis">{tester}</strong>
          </p>
          {scoring && scoring.scores.length > 1 && <p className="muted">{criteriaLabel(scoring)}</p>}
          {note && <p>{note}</p>}
          <small className="muted">{dateTime(since)}</small>
        </div>
      ))}
    </section>
  )
}

function Pinned({ attempt: { agentVersion, model, effort, setup } }: { readonly attempt: Attempt }): ReactNode {
  return (
    <p className="muted pinned">
      {say('history.attempt.agent', {
        version: agentVersion,
        model: model ?? say('history.attempt.no-model'),
        effort: effortLabel(effort),
      })}
      {setup && ` · ${say('history.attempt.settings', { settings: setupLabel(setup) })}`}
    </p>
  )
}

export interface Choice {
  readonly id: string
  readonly name: string
  readonly verdict: Result | null
}

interface Props {
  readonly attempt: Attempt
  /** The attempts to choose among, and the one that is wanted, which may still be on its way. */
  readonly choices: readonly Choice[]
  readonly chosen: string
  readonly onChoose: (id: string) => void
  /** What follows the attempts to choose among. */
  readonly aside?: ReactNode
  /** More buttons for the footer. */
  readonly children?: ReactNode
}

/** An attempt of any run, with its evidence and files. The tester can give it a verdict, a score and ticks. */
export function StoredAttempt({ attempt, choices, chosen, onChoose, aside, children }: Props): ReactNode {
  const { id, case: snapshot, agent, revision, startedAt, mode, purpose } = attempt
  const [view, setView] = useState<string>()
  const testerId = useStore((store) => store.engine?.home.testerId)
  const isGolden = useStore((store) =>
    store.engine?.skill?.cases.some((each) => each.id === snapshot.id && each.golden),
  )
  const own = opinionsOf(attempt.reviews).find((each) => each.testerId === testerId)
  // Two quick ticks must not wait for the engine between them.
  const [ticked, setTicked] = useState<Readonly<Record<string, Ticks>>>({})
  const ticks = ticked[id] ?? own?.ticks ?? []
  const judgement = judgeAttempt(attempt, ticked[id])
  const ruling = shownRuling(attempt)
  const isOpen = id === chosen && attempt.endedAt !== null
  const isWhole = isOpen && conversationOf(snapshot, attempt.evidence).isComplete
  const amend = (change: Parameters<EngineApi['reviewSample']>[1]): void =>
    void act(() => engine.reviewSample(id, change).then(refreshResults))

  const decide = isOpen && purpose === 'test' && ((verdict: Verdict) => amend({ verdict }))
  const score = isWhole && snapshot.expect !== 'no-trigger' && ((value: number) => amend({ score: value }))
  const onTick = (next: Ticks): void => (setTicked({ ...ticked, [id]: next }), amend({ ticks: next }))
  const checklist = isWhole && expectationsOf(snapshot).some(isForTester) ? { ticks, onChange: onTick } : undefined
  const hasFailed = purpose === 'test' && verdictOfAttempt(attempt) === 'fail'
  const toGolden = hasFailed && !isGolden && (() => void makeGolden(id, own?.note ?? ''))
  const keys = useHeldKeys(id === chosen, (key) => {
    const letter = key.toLowerCase()
    const verdict = VERDICTS.find((each) => each[0] === letter)
    if (decide && verdict) decide(verdict)
    if (score && /^[1-5]$/.test(key)) score(Number(key))
    if (letter === 'a') checklist?.onChange(withAllTicked(snapshot, ticks, ruling))
    if (toGolden && letter === 'g') toGolden()
    const next =
      choices[choices.findIndex((each) => each.id === chosen) + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? NaN)]
    if (next) onChoose(next.id)
    return next !== undefined
  })
  function onKeyDown({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey || (target instanceof Element && target.closest('.agent-pane'))) return
    // A held arrow must not run on after it is let go.
    if (!repeat || (id === chosen && key.startsWith('Arrow'))) keys.hold(key)
  }

  const main = {
    label: say('history.attempt.terminal'),
    isText: false,
    content: <TerminalView id={id} isLive={false} />,
  }
  return (
    <Modal className="wide cell-dialog" onKeyDown={onKeyDown}>
      <section className="case-pane">
        <div className="body">
          <header className="stack">
            <div className="row">
              <ExpectChip expect={snapshot.expect} />
              <span className="muted ellipsis">
                {[
                  words(columnPhrase({ agent, model: attempt.askedModel })),
                  revisionLabel(revision),
                  dateTime(startedAt),
                ].join(' · ')}
              </span>
            </div>
            <Radix.Title asChild>
              <h1 className={snapshot.prompt.length > 160 ? 'long' : ''}>{snapshot.prompt}</h1>
            </Radix.Title>
            <div className="row wrap" role="group" aria-label={say('history.attempt.list')}>
              {choices.map((each) => (
                <Button
                  key={each.id}
                  className="small accent"
                  aria-pressed={each.id === chosen}
                  onClick={() => (keys.drop(), onChoose(each.id))}
                >
                  {each.verdict && <Mark kind={each.verdict} />}
                  {each.name}
                </Button>
              ))}
              {aside}
            </div>
          </header>
          <Happened {...{ attempt, judgement }} isLive={false} />
          <Explanation {...{ attempt, judgement }} />
          <Expectations {...{ snapshot, judgement, checklist, ruling }} />
          {score && (
            <section className="stack">
              <h2>{say('common.score')}</h2>
              <Scores
                score={own?.scoring?.scores.length === 1 ? (own.scoring.scores[0] ?? null) : null}
                onChoose={score}
              />
            </section>
          )}
          <Reviews attempt={attempt} />
          {attempt.agentVersion && <Pinned attempt={attempt} />}
        </div>
        <footer className="stack">
          {decide && (
            <VerdictButtons
              verdict={own?.verdict ?? null}
              onChoose={decide}
              basis={own?.verdict ? say('history.attempt.your-verdict') : say('history.attempt.optional')}
            />
          )}
          {(toGolden || children) && (
            <div className="row">
              {toGolden && (
                <Button shortcut="G" title={say('history.attempt.golden-about')} onClick={toGolden}>
                  {say('history.attempt.golden')}
                </Button>
              )}
              {children}
            </div>
          )}
        </footer>
      </section>
      <Views
        {...{ attempt, setView, ...(mode === 'live' && { main }) }}
        view={mode === 'live' ? (view ?? 'main') : !view || view === 'main' ? 'reply' : view}
        revisionId={revision.id}
        status={
          <Button className="quiet small push" aria-label={say('common.close')} onClick={closeDialog}>
            <X />
          </Button>
        }
      />
    </Modal>
  )
}
