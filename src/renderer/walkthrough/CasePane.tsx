import type { ReactNode } from 'react'
import { isMiss, judgeAttempt } from '../../domain/judge/judgement'
import { isStatedFor } from '../../domain/model/agent'
import { groupOf, namesSkill } from '../../domain/model/case'
import { toldIn } from '../../domain/model/evidence'
import type { Ticks } from '../../domain/model/review'
import { shownRuling } from '../../domain/model/ruling'
import { testsOf, type Attempt, type Run, type RunCase } from '../../domain/model/run'
import { revisionLabel } from '../../domain/model/skill'
import { isStale } from '../../domain/results/staleness'
import { standingIn } from '../../domain/results/summary'
import { offersIn } from '../../domain/results/offers'
import { isToMakeAgain, type Edit } from '../../domain/results/walking'
import { groupLabel } from '../../messages/case'
import { dialogueFacts } from '../../messages/dialogue'
import { phrase, problem } from '../../messages/phrase'
import { say } from '../../messages/say'
import { purposeLabel } from '../../messages/setup'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { ExpectChip } from '../common/ExpectChoice'
import { ENTER } from '../common/keys'
import { useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { LiveJudging } from '../judging/LiveJudging'
import { Sampled } from '../sampling/Sampled'
import { act, showDone, useStore } from '../store'
import { CaseStanding } from './CaseStanding'
import { Edited } from './Edited'
import { Expectations, withAllTicked } from './Expectations'
import { Explanation } from './Explanation'
import { Happened } from './Happened'
import { PermissionOffers, RememberedPermissions } from './Permissions'
import { NoteAndScore, VerdictChoice } from './ReviewControls'
import { SaveConversation } from './SaveConversation'
import { makeGolden } from './golden'
import { useAllMet } from './use-all-met'
import { useChecklistInView } from './use-checklist-in-view'
import { useReview } from './use-review'

interface Props {
  readonly run: Run
  readonly entry: RunCase
  readonly attempt: Attempt | undefined
  readonly isLive: boolean
  readonly change: Edit | null
  readonly earlierScore: number | null | undefined
  readonly onChooseAttempt: (id: string) => void
}

function Heading({
  run,
  entry,
  attempt,
  onChooseAttempt,
}: Pick<Props, 'run' | 'entry' | 'attempt' | 'onChooseAttempt'>): ReactNode {
  const { prompt, title, expect, fixtures, followUps = [] } = attempt?.case ?? entry.case
  const { source, note } = entry.case
  const group = groupOf(entry.case)
  return (
    <header className="stack">
      <div className="row wrap">
        <ExpectChip expect={expect} />
        {group !== expect && <span className="chip warn">{groupLabel(group)}</span>}
        <span className="mono muted ellipsis">{source && `${source.file}:${source.line}`}</span>
        {attempt && (
          <span className="mono muted ellipsis push" title={say('walk.case.version')}>
            {revisionLabel(attempt.revision)}
          </span>
        )}
      </div>
      <h1 className={prompt.length > 160 ? 'long' : ''} tabIndex={prompt.length > 160 ? 0 : undefined}>
        {prompt}
      </h1>
      {title && <p className="muted">{title}</p>}
      {followUps.map((text, index) => (
        <p key={index}>
          <span className="muted">{say('walk.case.then')}</span> {text}
        </p>
      ))}
      {dialogueFacts(attempt?.case ?? entry.case).map((line, index) => (
        <p key={index} className="muted">
          {line}
        </p>
      ))}
      {fixtures && <p className="muted">{say('walk.case.files', { paths: fixtures.map(({ path }) => path) })}</p>}
      {note && <p className="muted">{say('walk.case.reason', { note })}</p>}
      {namesSkill(prompt, run.skillName) && <p className="muted">{say('walk.case.names-skill')}</p>}
      {entry.attempts.length > 1 && (
        <div className="row wrap" role="group" aria-label={say('walk.attempts')}>
          {entry.attempts.map(({ id, purpose }) => (
            <Button
              key={id}
              className="small accent"
              aria-pressed={id === attempt?.id}
              onClick={() => onChooseAttempt(id)}
            >
              {purpose === 'test'
                ? say('walk.attempt', { number: testsOf(entry).findIndex((each) => each.id === id) + 1 })
                : purpose === 'candidate'
                  ? say('walk.with-descriptions')
                  : purposeLabel(purpose)}
            </Button>
          ))}
        </div>
      )}
    </header>
  )
}

export function CasePane(props: Props): ReactNode {
  const { run, entry, attempt, isLive, change, earlierScore } = props
  const caseId = entry.case.id
  const isBusy = useStore((store) => store.busy > 0)
  // An attempt that only explains a miss is not reviewed: the miss is.
  const tested = attempt?.purpose === 'test' ? attempt : testsOf(entry).at(-1)
  const review = useReview(entry, tested)
  const testedJudgement = review.judgement
  const judgement = tested === attempt ? testedJudgement : attempt && judgeAttempt(attempt)
  const checklist =
    tested && tested === attempt && judgement?.ended
      ? { ticks: review.draft.ticks, onChange: (ticks: Ticks) => review.edit({ ticks }) }
      : undefined
  const ruling = attempt && shownRuling(attempt)
  const allMet = useAllMet(review, checklist && tested)
  const hasOffers = attempt && offersIn(attempt.evidence, run.plan.remembered).length > 0
  useChecklistInView(checklist && !hasOffers ? attempt?.id : undefined)
  const toGolden =
    tested && review.verdict === 'fail' && !entry.case.golden && (() => void makeGolden(tested.id, review.draft.note))
  const canExplain = tested && testedJudgement && !isStatedFor(run.agent) && !change && isMiss(tested, testedJudgement)
  const isListed = entry.progress !== 'removed'
  const isUntouched = review.isOfLatest && !review.draft.verdict && !review.draft.score && !review.draft.note
  const isToRun = !attempt || (isListed && isUntouched && judgement && isToMakeAgain(attempt, judgement))

  const runCase = (): Promise<boolean> => act(() => engine.runCase(caseId))
  const skip = (): Promise<boolean> => act(() => engine.skipCase(caseId))
  const keep = (): Promise<boolean> => act(() => engine.keepCase(caseId).then(() => showDone(phrase('walk.kept'))))
  const explain = (purpose: 'explicit' | 'candidate') => () => void act(() => engine.explainCase(caseId, purpose))
  useShortcuts({
    a: checklist && tested && (() => checklist.onChange(withAllTicked(tested.case, checklist.ticks, ruling))),
    y: !isBusy && allMet.affirm,
    g: !isBusy && toGolden,
    e: !isBusy && canExplain && explain('explicit'),
    enter: !isBusy && (isToRun ? runCase : review.save),
    r: !isBusy && isListed && runCase,
    s: !isBusy && isListed && skip,
    k: !isBusy && !entry.case.source && keep,
  })

  return (
    <section className="case-pane" aria-label={say('common.case')}>
      <div className="body">
        <Heading {...props} />
        {change && <Edited {...{ run, change }} shortcut="R" then="case" onGoOn={runCase} />}
        {attempt && isStale(attempt, entry.case, run.revision) && (
          <Callout tone="warn" problem={problem('walk.out-of-date')} />
        )}
        <CaseStanding standing={standingIn(run, entry)} />
        {attempt && <PermissionOffers {...{ run, attempt }} />}
        <Happened attempt={attempt} judgement={judgement} isLive={isLive} />
        {attempt && judgement && <Explanation {...{ attempt, judgement }} />}
        {attempt && tested === attempt && <SaveConversation attempt={attempt} />}
        {canExplain && tested === attempt && (
          <div className="row wrap">
            <Button shortcut="E" disabled={isBusy} onClick={explain('explicit')}>
              {say('walk.explicit')}
            </Button>
            {toldIn(tested.evidence)?.hasDescription === false && (
              <Button disabled={isBusy} onClick={explain('candidate')}>
                {say('walk.try-descriptions')}
              </Button>
            )}
            <span className="muted">{say('walk.one-more')}</span>
          </div>
        )}
        {tested !== attempt && <p className="muted">{say('walk.not-counted')}</p>}
        <Sampled caseId={caseId} />
        <Expectations snapshot={attempt?.case ?? entry.case} {...{ judgement, checklist, ruling }} />
        {attempt && <LiveJudging {...{ run, attempt }} />}
        {attempt && (
          <NoteAndScore review={review} isScored={attempt.case.expect !== 'no-trigger'} earlierScore={earlierScore} />
        )}
        <RememberedPermissions run={run} />
      </div>
      <footer className="stack">
        {review.isUnsaved && <Callout tone="fail" problem={problem('walk.unsaved')} />}
        {review.lacks && (
          <Callout tone="accent" problem={problem(`walk.lacks.${review.lacks}`)}>
            {review.lacks === 'ticks' && allMet.affirm && (
              <Button className="small" shortcut="Y" disabled={isBusy} onClick={allMet.affirm}>
                {say('all-met.button')}
              </Button>
            )}
          </Callout>
        )}
        {allMet.awaitsScore && <p className="toned accent">{say('all-met.awaits-score')}</p>}
        {review.isChanged && <p className="toned warn">{say('walk.changed')}</p>}
        {toGolden && (
          <div className="row">
            <Button shortcut="G" disabled={isBusy} onClick={toGolden}>
              {say('walk.golden')}
            </Button>
            <span className="muted basis">{say('walk.golden.about')}</span>
          </div>
        )}
        {attempt && <VerdictChoice review={review} />}
        <div className="row wrap">
          {!isToRun && (
            <Button shortcut="R" disabled={isBusy || !isListed} onClick={() => void runCase()}>
              {say('common.run-again')}
            </Button>
          )}
          {entry.case.source ? (
            <Button shortcut="S" disabled={isBusy || !isListed} onClick={() => void skip()}>
              {say('keys.skip')}
            </Button>
          ) : (
            <Button shortcut="K" disabled={isBusy} onClick={() => void keep()}>
              {say('walk.keep')}
            </Button>
          )}
          <Button
            className="primary push"
            shortcut={ENTER}
            disabled={isBusy || (!isToRun && (!review.verdict || review.lacks !== null))}
            onClick={isToRun ? () => void runCase() : review.save}
          >
            {isToRun ? say('walk.run') : review.isOfLatest ? say('walk.save-and-next') : say('common.save')}
          </Button>
        </div>
      </footer>
    </section>
  )
}
