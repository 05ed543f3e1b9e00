import { ShieldCheck, ShieldOff, UserRound } from 'lucide-react'
import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import { scriptLabel } from '../../domain/scripts'
import { countBySeverity, type OpenSkill } from '../../domain/skill'
import { counted } from '../../domain/words'
import { Mark } from '../common/Mark'
import { ScriptMark } from '../scripts/Results'
import { setStore, useStore } from '../store'

export function StatusBar({ state, skill }: { readonly state: EngineState; readonly skill: OpenSkill }): ReactNode {
  const { error, warning } = countBySeverity(skill.findings)
  const isSaved = useStore((store) => store.unsavedDrafts === 0 && !store.outage)
  const run = state.walk?.run
  const hasNext = run?.cases.some((entry) => entry.progress === 'pending' && entry.case.id !== run.currentCaseId)
  return (
    <footer className="status-bar">
      <button className="row" onClick={() => setStore({ tab: 'checks' })}>
        <Mark kind={error ? 'fail' : 'pass'} />
        Structure: {counted(error, 'error')}, {counted(warning, 'warning')}
      </button>
      <button className="row" onClick={() => setStore({ tab: 'scripts' })}>
        <ScriptMark report={state.scripts} />
        Scripts: {scriptLabel(state.scripts)}
      </button>
      <span className="row">
        {skill.trusted ? <ShieldCheck /> : <ShieldOff />}
        {skill.trusted ? 'Trusted folder' : 'Not trusted: nothing in it runs'}
      </span>
      <span className="push">{state.activity.nextIsReady && hasNext && 'Next case is ready'}</span>
      {run && <span>{isSaved ? 'Saved' : 'Not saved yet'}</span>}
      <button className="row" title="The name on your reviews" onClick={() => setStore({ dialog: 'tester' })}>
        <UserRound />
        {state.home.tester}
      </button>
      <button onClick={() => setStore({ dialog: 'shortcuts' })}>? Shortcuts</button>
    </footer>
  )
}
