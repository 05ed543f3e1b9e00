import { ChevronLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import { AGENT_NAMES, type Run } from '../../domain/run'
import { countResults } from '../../domain/scripts'
import { countBySeverity, revisionLabel, type OpenSkill } from '../../domain/skill'
import { Button } from '../common/Button'
import { exportItems } from '../common/export-record'
import { Menu } from '../common/Menu'
import { engine } from '../connection'
import { act, setStore, useStore, type Tab } from '../store'

const TABS: readonly (readonly [Tab, string])[] = [
  ['checks', 'Checks'],
  ['scripts', 'Scripts'],
  ['cases', 'Cases'],
  ['walkthrough', 'Walkthrough'],
  ['history', 'History'],
]

function RunMenu({ run }: { readonly run: Run }): ReactNode {
  const last = run.cases.flatMap(({ attempts }) => attempts).findLast(({ setup }) => setup)
  const about = last?.setup
    ? `Version ${last.agentVersion}, ${last.model ?? 'model not known'}. Your own skills, memory and MCP servers are hidden. Not hidden: ${last.setup.notHidden.join(', ')}.`
    : run.agent === 'manual' && 'Every outcome is the tester’s word.'
  const inWalkthrough = (work: () => Promise<void>) => () => act(work).then(() => setStore({ tab: 'walkthrough' }))
  const items = {
    ...(run.finishedAt ? {} : { 'Finish this walkthrough now': inWalkthrough(() => engine.finishWalkthrough()) }),
    'New walkthrough…': inWalkthrough(() => engine.closeRun()),
  }
  return (
    <Menu
      label={AGENT_NAMES[run.agent] + (last?.setup ? ` · ${last.setup.kind} set-up` : '')}
      about={about}
      items={items}
    />
  )
}

export function TopBar({ state, skill }: { readonly state: EngineState; readonly skill: OpenSkill }): ReactNode {
  const run = state.walk?.run
  const current = useStore((store) => store.tab)
  const { error, warning } = countBySeverity(skill.findings)
  const { failed } = countResults(state.scripts)
  const badges: Partial<Record<Tab, number>> = {
    checks: error + warning,
    scripts: failed + state.scripts.findings.length,
    cases: skill.caseProblems.length,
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
      {run && (
        <div className="row push">
          <RunMenu run={run} />
          <Menu label="Export" items={exportItems(run.id)} />
        </div>
      )}
    </header>
  )
}
