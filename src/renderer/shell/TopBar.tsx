import { ChevronLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import { SCREENS } from '../../domain/contract/desktop'
import { isStatedFor } from '../../domain/model/agent'
import { faultsAmong } from '../../domain/model/case'
import type { Run } from '../../domain/model/run'
import { countResults } from '../../domain/model/scripts'
import { countBySeverity, revisionLabel, type OpenSkill } from '../../domain/model/skill'
import { agentLabel } from '../../messages/agent'
import { screenLabel } from '../../messages/desktop'
import { say } from '../../messages/say'
import { effortLabel, setupLabel } from '../../messages/setup'
import { Button } from '../common/Button'
import { Menu } from '../common/Menu'
import { engine } from '../connection'
import { act, setStore, useStore, type Tab } from '../store'
import { byLabel, runCommands, skillCommands, useExtentShown } from './commands'

function RunMenu({ run }: { readonly run: Run }): ReactNode {
  const last = run.cases.flatMap(({ attempts }) => attempts).findLast(({ setup }) => setup)
  const about =
    last?.setup && !isStatedFor(run.agent)
      ? say('shell.run.about', {
          version: last.agentVersion,
          model: last.model ?? say('shell.run.no-model'),
          effort: effortLabel(last.effort),
          settings: setupLabel(last.setup),
        })
      : isStatedFor(run.agent) && say('shell.run.reported')
  return (
    <Menu
      label={agentLabel(run.agent) + (isStatedFor(run.agent) ? '' : ` · ${say(`setup.${run.plan.setup.kind}`)}`)}
      about={about}
      items={byLabel(runCommands(run))}
    />
  )
}

export function TopBar({ state, skill }: { readonly state: EngineState; readonly skill: OpenSkill }): ReactNode {
  const run = state.walk?.run
  const current = useStore((store) => store.tab)
  const shown = useExtentShown(state, current)
  const { error, warning } = countBySeverity(skill.findings)
  const { failed } = countResults(state.scripts)
  const badges: Partial<Record<Tab, number>> = {
    checks: error + warning,
    scripts: failed + state.scripts.findings.length,
    cases: faultsAmong(skill.caseProblems).length,
  }
  return (
    <header className="top-bar">
      {state.library && (
        <Button className="quiet muted" onClick={() => void act(() => engine.closeSkill())}>
          <ChevronLeft /> {say('shell.library')}
        </Button>
      )}
      <Menu
        className="quiet skill-name"
        label={skill.name}
        about={skill.folder}
        items={byLabel(skillCommands(state, skill))}
      />
      {skill.revision && (
        <span className="revision mono muted ellipsis" title={say('shell.version')}>
          {revisionLabel(skill.revision)}
        </span>
      )}
      <nav aria-label={say('shell.screens')}>
        {SCREENS.map((tab) => (
          <button key={tab} aria-current={tab === current ? 'page' : undefined} onClick={() => setStore({ tab })}>
            {screenLabel(tab)}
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
          {run && current !== 'sampling' && current !== 'gallery' && <RunMenu run={run} />}
          <Button onClick={() => setStore({ dialog: { exportOf: shown } })}>{say('common.export')}</Button>
        </div>
      )}
    </header>
  )
}
