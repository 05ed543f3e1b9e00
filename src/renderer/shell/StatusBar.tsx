import { LoaderCircle, ShieldCheck, ShieldOff, UserRound } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Activity, EngineState } from '../../domain/contract'
import { phaseOf } from '../../domain/model/evidence'
import type { Run } from '../../domain/model/run'
import { countBySeverity, revisionLabel, type OpenSkill } from '../../domain/model/skill'
import { nextPending } from '../../domain/results/walking'
import { progressLabel } from '../../messages/sampling'
import { say } from '../../messages/say'
import { scriptLabel } from '../../messages/scripts'
import { Mark } from '../common/Mark'
import { useAreDraftsSaved } from '../common/drafts'
import { MODIFIER } from '../common/keys'
import { ScriptMark } from '../scripts/Results'
import { setStore, useStore } from '../store'
import { LanguageButton } from './LanguageButton'

function nextLabel(run: Run, { liveAttemptIds, nextIsReady }: Activity): string {
  const next = nextPending(run, run.currentCaseId)
  if (!next || next.case.id === run.currentCaseId) return ''
  const ahead = next.attempts.find(({ id }) => liveAttemptIds.includes(id))
  if (ahead) return say(`shell.next.${phaseOf(ahead.evidence)}`)
  return nextIsReady ? say('shell.next.ready') : ''
}

export function StatusBar({ state, skill }: { readonly state: EngineState; readonly skill: OpenSkill }): ReactNode {
  const { error, warning } = countBySeverity(skill.findings)
  const areDraftsSaved = useAreDraftsSaved()
  const isSaved = useStore((store) => !store.outage) && areDraftsSaved
  const run = state.walk?.run
  const progress = state.sampling?.progress
  return (
    <footer className="status-bar">
      <button className="row" onClick={() => setStore({ tab: 'checks' })}>
        <Mark kind={error ? 'fail' : 'pass'} />
        {say('shell.checks', { error, warning })}
      </button>
      <button className="row" onClick={() => setStore({ tab: 'scripts' })}>
        <ScriptMark report={state.scripts} />
        {say('shell.scripts', { state: scriptLabel(state.scripts) })}
      </button>
      <span className="row">
        {skill.trusted ? <ShieldCheck /> : <ShieldOff />}
        {skill.trusted ? say('shell.trusted') : say('shell.untrusted')}
      </span>
      {progress && (
        <button className="row" onClick={() => setStore({ tab: 'sampling' })}>
          <LoaderCircle className="spin" />
          {say('shell.sampling', { progress: progressLabel(progress) })}
        </button>
      )}
      <span className="push ellipsis">{run && nextLabel(run, state.activity)}</span>
      {run && !run.finishedAt && skill.revision && skill.revision.id !== run.revision.id && (
        <button className="toned warn ellipsis" onClick={() => setStore({ tab: 'walkthrough' })}>
          {say('shell.older-version', { version: revisionLabel(run.revision) })}
        </button>
      )}
      {run && <span>{isSaved ? say('shell.saved') : say('shell.unsaved')}</span>}
      <button className="row" title={say('shell.tester.hint')} onClick={() => setStore({ dialog: 'tester' })}>
        <UserRound />
        {state.home.tester}
      </button>
      <button onClick={() => setStore({ dialog: 'palette' })}>
        {`${MODIFIER}K`} {say('palette.title')}
      </button>
      <button onClick={() => setStore({ dialog: 'shortcuts' })}>? {say('keys.title')}</button>
      <LanguageButton />
    </footer>
  )
}
