import { ChevronLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { faultsAmong } from '../../domain/case'
import type { EngineState } from '../../domain/contract'
import { AGENT_NAMES, effortLabel, isStatedFor, type Run } from '../../domain/run'
import { countResults } from '../../domain/scripts'
import { setupLabel } from '../../domain/setup'
import { countBySeverity, revisionLabel, type OpenSkill } from '../../domain/skill'
import { Button } from '../common/Button'
import { Menu } from '../common/Menu'
import { engine } from '../connection'
import { act, setStore, useStore, type Tab } from '../store'

const TABS: readonly (readonly [Tab, string])[] = [
  ['overview', 'Overview'],
  ['checks', 'Checks'],
  ['scripts', 'Scripts'],
  ['cases', 'Cases'],
  ['walkthrough', 'Walkthrough'],
  ['sampling', 'Sampling'],
  ['gallery', 'Gallery'],
  ['history', 'History'],
]

function RunMenu({ run }: { readonly run: Run }): ReactNode {
  const last = run.cases.flatMap(({ attempts }) => attempts).findLast(({ setup }) => setup)
  const about =
    last?.setup && !isStatedFor(run.agent)
      ? `Version ${last.agentVersion}, ${last.model ?? 'model not known'}, effort: ${effortLabel(last.effort)}. Set-up: ${setupLabel(last.setup)}.`
      : isStatedFor(run.agent) && 'Every outcome is the tester’s word.'
  const inWalkthrough = (work: () => Promise<void>) => () => act(work).then(() => setStore({ tab: 'walkthrough' }))
  const { runsAhead } = run.plan
  const items = {
    ...(!run.finishedAt &&
      !isStatedFor(run.agent) && {
        [runsAhead ? 'Stop running ahead' : 'Run ahead: start the next case early']: () =>
          act(() => engine.setRunsAhead(!runsAhead)),
      }),
    ...(run.finishedAt ? {} : { 'Finish this walkthrough now': inWalkthrough(() => engine.finishWalkthrough()) }),
    'New walkthrough…': inWalkthrough(() => engine.closeRun()),
  }
  return (
    <Menu
      label={AGENT_NAMES[run.agent] + (isStatedFor(run.agent) ? '' : ` · ${run.plan.setup.kind}`)}
      about={about}
      items={items}
    />
  )
}

export function TopBar({ state, skill }: { readonly state: EngineState; readonly skill: OpenSkill }): ReactNode {
  const run = state.walk?.run
  const current = useStore((store) => store.tab)
  const shown =
    current === 'sampling' || current === 'gallery'
      ? state.sampling
      : current === 'overview' || current === 'history'
        ? null
        : run
  const { error, warning } = countBySeverity(skill.findings)
  const { failed } = countResults(state.scripts)
  const badges: Partial<Record<Tab, number>> = {
    checks: error + warning,
    scripts: failed + state.scripts.findings.length,
    cases: faultsAmong(skill.caseProblems).length,
  }
  const items = {
    [state.library ? 'Back to the library' : 'Open another skill…']: () => act(() => engine.closeSkill()),
    [skill.trusted ? 'Stop trusting this folder' : 'Trust this folder']: () =>
      act(() => engine.setTrust(!skill.trusted)),
  }
  return (
    <header className="top-bar">
      {state.library && (
        <Button className="quiet muted" onClick={() => void act(() => engine.closeSkill())}>
          <ChevronLeft /> Library
        </Button>
      )}
      <Menu className="quiet skill-name" label={skill.name} about={skill.folder} items={items} />
      {skill.revision && (
        <span className="mono muted ellipsis" title="The revision on disk">
          {revisionLabel(skill.revision)}
        </span>
      )}
      <nav aria-label="Screens">
        {TABS.map(([tab, label]) => (
          <button key={tab} aria-current={tab === current ? 'page' : undefined} onClick={() => setStore({ tab })}>
            {label}
            {!!badges[tab] && (
              <span
                className={`chip ${(tab === 'checks' && error) || (tab === 'scripts' && failed) ? 'fail' : 'warn'}`}
              >
                {badges[tab]}
              </span>
            )}
          </button>
        ))}
      </nav>
      {shown && (
        <div className="row push">
          {run && shown === run && <RunMenu run={run} />}
          <Button onClick={() => setStore({ dialog: { exportOf: shown.id } })}>Export</Button>
        </div>
      )}
    </header>
  )
}
