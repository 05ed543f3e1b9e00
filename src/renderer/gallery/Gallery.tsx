import './gallery.css'
import { Images } from 'lucide-react'
import { useEffect, useMemo, useState, type ReactNode } from 'react'
import { oddities } from '../../domain/judge/outline'
import { caseKey, inWalkingOrder, type Case } from '../../domain/model/case'
import { groupBy } from '../../domain/model/group'
import { rubricOf } from '../../domain/model/rubric'
import type { OpenSkill } from '../../domain/model/skill'
import { clip, oneLine } from '../../domain/model/words'
import { byOrigin, inOrder, originKey, type Exhibit, type Gallery as Stored } from '../../domain/results/gallery'
import { standingSamples } from '../../domain/results/sampling'
import { oddityText } from '../../messages/deliverables'
import { exhibitName } from '../../messages/gallery'
import { reasonText } from '../../messages/outcome'
import { phrase } from '../../messages/phrase'
import { haltLabel } from '../../messages/sampling'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { Page } from '../common/Page'
import { Said } from '../common/Said'
import { dateTime } from '../common/format'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'
import { Blind } from './Blind'
import { Card } from './Card'
import { RubricPane } from './RubricPane'
import { ScoreChart } from './ScoreChart'
import { ScoreFigures } from './ScoreFigures'
import { SampleButton, StopJudging, Toolbar } from './Toolbar'
import { JudgeDialog, SampleDialog } from './dialogs'
import { setGallery, useGallery } from './state'
import { useCursor } from './use-cursor'

/** Why the last sampling of this case gave fewer samples than were asked for. */
function Shortfall({ caseId }: { readonly caseId: string }): ReactNode {
  const sampling = useStore((store) => store.engine?.sampling)
  if (!sampling || sampling.progress || !sampling.cases.some(({ id }) => id === caseId)) return null
  const [halt] = sampling.halts
  const broken = standingSamples(sampling).filter((each) => each.caseId === caseId && !each.turn && each.reason)
  const reason = broken[0]?.reason && reasonText(broken[0].reason)
  if (halt) return <Callout tone="warn" problem={{ ...halt.problem, message: haltLabel(halt) }} />
  return (
    reason && (
      <Callout
        tone="warn"
        problem={{
          ...reason,
          message: phrase('gallery-screen.no-output', { count: broken.length, reason: reason.message }),
        }}
      >
        <Button onClick={() => void act(() => engine.continueSampling('unmeasured'))}>
          {say('gallery-screen.retry')}
        </Button>
      </Callout>
    )
  )
}

function Trend({ own, all }: Record<'own' | 'all', readonly Exhibit[]>): ReactNode {
  const [isOfAll, setOfAll] = useState(false)
  return (
    <section className="stack">
      <h2 className="row">
        {say('gallery-screen.trend')}
        <button className="link push" onClick={() => setOfAll(!isOfAll)}>
          {isOfAll ? say('gallery-screen.show-case') : say('gallery-screen.show-all')}
        </button>
      </h2>
      <ScoreChart exhibits={isOfAll ? all : own} />
    </section>
  )
}

function odditiesOf(shown: readonly Exhibit[], all: readonly Exhibit[]): Map<string, string[] | undefined> {
  const [first] = shown
  const peers = shown.filter(({ scoreCounts }) => scoreCounts)
  const elsewhere = all.filter(
    (each) => first && each.scoreCounts && each.caseId !== first.caseId && originKey(each) === originKey(first),
  )
  const byPrompt = [...groupBy(elsewhere, ({ caseId }) => caseId).values()].map((own) =>
    own.map(({ outline }) => outline),
  )
  const found = oddities(
    peers.map(({ outline }) => outline),
    byPrompt,
  )
  return new Map(peers.map(({ id }, index) => [id, found[index]?.map(oddityText)]))
}

interface Props {
  readonly skill: OpenSkill
  readonly cases: readonly Case[]
  readonly snapshot: Case
  readonly gallery: Stored
}

/** Tells the top bar and the palette what Export means here. */
function useExtent(runIds: readonly string[], caseId: string): void {
  const newestFirst = runIds.toReversed().join(' ')
  useEffect(() => {
    setGallery({ extent: newestFirst ? { runIds: newestFirst.split(' '), caseId } : null })
    return () => setGallery({ extent: null })
  }, [newestFirst, caseId])
}

function Room({ skill, cases, snapshot, gallery }: Props): ReactNode {
  const { exhibits: all, omitted } = gallery
  const state = useGallery()
  const dialog = useStore((store) => store.dialog)
  const rubric = rubricOf(snapshot.rubric, skill.rubric)
  const byCase = groupBy(all, ({ caseId }) => caseId)
  const own = byCase.get(snapshot.id) ?? []
  const origins = byOrigin(own)
  const held = own.find(({ id }) => id === state.exhibitId)
  // Switch to a new run's samples, but do not jump between the agents of one run.
  const kept = held?.purpose === 'test' && held.runId === own.at(-1)?.runId ? originKey(held) : null
  const origin = [state.origin, kept, ...origins.keys()].find((key) => key && origins.has(key)) ?? ''
  const shown = inOrder(origins.get(origin) ?? [])
  const runIds = [...new Set(shown.map(({ runId }) => runId))]
  useExtent(runIds, snapshot.id)
  const odd = odditiesOf(shown, all)
  const { current, criterion, following, onScore } = useCursor(shown, rubric)

  const isOld = shown[0]?.purpose === 'test' && shown[0].revision.id !== skill.revision?.id
  return (
    <div className="gallery">
      <div className="wall">
        <header className="stack">
          <div className="row">
            <select
              className="grow prompt"
              aria-label={say('common.case')}
              value={snapshot.id}
              onChange={({ target }) => (
                setGallery({ caseId: target.value, origin: null, exhibitId: null, criterion: 0 }),
                target.blur()
              )}
            >
              {cases.map(({ id, prompt }) => (
                <option key={id} value={id}>
                  {clip(oneLine(prompt), 160)}
                </option>
              ))}
            </select>
            <SampleButton {...{ skill, snapshot }} />
          </div>
          {snapshot.expectedResult && (
            <p className="muted">{say('gallery-screen.expected', { result: snapshot.expectedResult })}</p>
          )}
          {shown.length > 0 ? <Toolbar {...{ origins, origin }} /> : <StopJudging />}
          {isOld && <p className="muted">{say('gallery-screen.old-version')}</p>}
          {shown.some((each) => each.prompt !== snapshot.prompt && each.caseKey !== caseKey(snapshot)) && (
            <p className="muted">{say('gallery-screen.reworded')}</p>
          )}
          <Shortfall caseId={snapshot.id} />
        </header>
        {shown.length === 0 && (
          <div className="empty stack">
            <Images className="muted" />
            <strong>{say('gallery-screen.no-samples')}</strong>
            <p className="muted">{say('gallery-screen.no-samples-hint')}</p>
          </div>
        )}
        <div className={`exhibits ${state.isOneAtATime ? 'one' : ''}`}>
          {shown.map(
            (exhibit) =>
              (!state.isOneAtATime || exhibit === current) && (
                <Card
                  key={exhibit.id}
                  exhibit={exhibit}
                  name={exhibitName(exhibit, runIds)}
                  rubric={rubric}
                  oddities={odd.get(exhibit.id) ?? []}
                  isCurrent={exhibit === current}
                  isSmall={!state.isOneAtATime}
                />
              ),
          )}
        </div>
      </div>
      {current && (
        <aside aria-label={say('gallery-screen.scores')} tabIndex={0}>
          <div className="stack">
            <h2 className="row">
              {exhibitName(current, runIds)}
              <span className="push row keys">
                <kbd>1</kbd>–<kbd>5</kbd> <kbd>←</kbd>
                <kbd>→</kbd>
              </span>
            </h2>
            {runIds.length > 1 && (
              <p className="muted">{say('gallery-screen.from-run', { date: dateTime(current.runStartedAt) })}</p>
            )}
            <RubricPane exhibit={current} {...{ rubric, criterion, onScore }} />
            {criterion === rubric.length && (
              <p className="muted">
                {following ? (
                  <Said
                    code="gallery-screen.next-digit"
                    values={{ name: exhibitName(following, runIds), key: <kbd>↑</kbd> }}
                  />
                ) : (
                  <Said code="gallery-screen.last-sample" values={{ key: <kbd>↑</kbd> }} />
                )}
              </p>
            )}
          </div>
          <p className="muted">{say('gallery-screen.rubric-hint')}</p>
          <ScoreFigures exhibits={shown} {...{ all, rubric }} />
          <Trend {...{ own, all }} />
          {omitted > 0 && <p className="muted">{say('gallery-screen.omitted', { count: omitted })}</p>}
        </aside>
      )}
      {dialog === 'sample-case' && <SampleDialog {...{ skill, snapshot }} />}
      {dialog === 'judge' && <JudgeDialog exhibits={shown} {...{ skill, rubric }} />}
      {dialog === 'blind' && <Blind {...{ gallery, origin }} caseId={snapshot.id} />}
    </div>
  )
}

export function Gallery({ skill }: { readonly skill: OpenSkill }): ReactNode {
  const gallery = useAnswer(['readGallery', skill.folder], () => engine.readGallery())
  const caseId = useGallery((state) => state.caseId)
  const cases = useMemo(
    () => inWalkingOrder(skill.cases.filter(({ expect }) => expect !== 'no-trigger')),
    [skill.cases],
  )
  const wanted = caseId ?? gallery?.exhibits.at(-1)?.caseId
  const snapshot = cases.find(({ id }) => id === wanted) ?? cases[0]
  if (snapshot) return gallery && <Room {...{ skill, cases, snapshot, gallery }} />
  return (
    <Page
      title={say('gallery-screen.title')}
      lead={say('gallery-screen.lead')}
      action={<Button onClick={() => setStore({ tab: 'cases' })}>{say('gallery-screen.add-case')}</Button>}
    >
      <div className="empty stack">
        <Images className="muted" />
        <strong>{say('gallery-screen.no-cases')}</strong>
        <p className="muted">{say('gallery-screen.no-cases-hint')}</p>
      </div>
    </Page>
  )
}
