import './walkthrough.css'
import './case.css'
import { useState, type ReactNode } from 'react'
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'
import type { Activity, Walk } from '../../domain/contract'
import type { OpenSkill } from '../../domain/model/skill'
import { editSince } from '../../domain/results/walking'
import { say } from '../../messages/say'
import { AgentPane } from '../agent-pane/AgentPane'
import { PreparingPane } from '../agent-pane/PreparingPane'
import { useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { act, setStore, useStore } from '../store'
import { CaseList } from './CaseList'
import { CasePane } from './CasePane'
import { Summary } from './Summary'
import { TryPrompt } from './TryPrompt'

interface Props {
  readonly skill: OpenSkill
  readonly walk: Walk
  readonly activity: Activity
}

export function Walkthrough({ skill, walk, activity }: Props): ReactNode {
  const { run, earlierScores } = walk
  const dialog = useStore((store) => store.dialog)
  const index = run.cases.findIndex((each) => each.case.id === run.currentCaseId)
  const entry = run.cases[index]
  const latest = entry?.attempts.at(-1)
  // A choice of an earlier attempt lasts until there is a new one, or the tester leaves the case.
  const [choice, setChoice] = useState<{ id: string; latest: string | undefined }>()
  if (choice && choice.latest !== latest?.id) setChoice(undefined)
  const attempt = entry?.attempts.find(({ id }) => id === choice?.id) ?? latest
  const change = editSince(run, skill)
  const isLive = activity.liveAttemptIds.some((id) => id === attempt?.id)

  const outer = useDefaultLayout({ id: 'case-list', onlySaveAfterUserInteractions: true })
  const inner = useDefaultLayout({ id: 'terminal', onlySaveAfterUserInteractions: true })
  const [isNarrow] = useState(innerWidth < 1300)

  const step = (by: number) => () => {
    const to = (entry ? index : run.cases.length) + by
    if (to >= 0 && to <= run.cases.length) void act(() => engine.showCase(run.cases[to]?.case.id ?? null))
  }
  useShortcuts({ arrowup: step(-1), arrowdown: step(1), t: () => setStore({ dialog: 'try-prompt' }) })

  return (
    <>
      <Group className="panes" defaultLayout={outer.defaultLayout} onLayoutChanged={outer.onLayoutChanged}>
        <Panel
          id="list"
          defaultSize={isNarrow ? 200 : 270}
          minSize={190}
          maxSize={480}
          groupResizeBehavior="preserve-pixel-size"
        >
          <CaseList run={run} />
        </Panel>
        <Separator className="separator" aria-label={say('walk.resize-list')} />
        <Panel id="stage">
          {entry ? (
            <Group defaultLayout={inner.defaultLayout} onLayoutChanged={inner.onLayoutChanged}>
              <Panel
                id="case"
                defaultSize={isNarrow ? 412 : 450}
                minSize={412}
                groupResizeBehavior="preserve-pixel-size"
              >
                <CasePane
                  key={entry.case.id}
                  {...{ run, entry, attempt, change }}
                  isLive={isLive}
                  earlierScore={earlierScores[entry.case.id]}
                  onChooseAttempt={(id) => setChoice({ id, latest: latest?.id })}
                />
              </Panel>
              <Separator className="separator" aria-label={say('walk.resize-terminal')} />
              <Panel id="agent" minSize={340}>
                {activity.preparing ? (
                  <PreparingPane preparing={activity.preparing} />
                ) : (
                  <AgentPane key={attempt?.id} run={run} attempt={attempt} isLive={isLive} />
                )}
              </Panel>
            </Group>
          ) : (
            <Summary run={run} change={change} />
          )}
        </Panel>
      </Group>
      {dialog === 'try-prompt' && <TryPrompt runId={run.id} />}
    </>
  )
}
