import './scripts.css'
import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import { identityOf } from '../../domain/model/phrase'
import { scriptStatus } from '../../domain/model/scripts'
import { bySeverity, type OpenSkill } from '../../domain/model/skill'
import { problem } from '../../messages/phrase'
import { isNetworkWithheld, scriptLabel } from '../../messages/scripts'
import { say, words } from '../../messages/say'
import { FindingsBesideSource } from '../checks/FindingsBesideSource'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, useStore } from '../store'
import { Access } from './Access'
import { CaseDialog } from './CaseDialog'
import { ManualTests } from './ManualTests'
import { Failures, Results, rowsOf, ScriptMark } from './Results'
import { TryScript } from './TryScript'

export const TRUST = problem('scripts-screen.trust')
const NO_TESTS = problem('scripts-screen.no-tests')

export function Scripts({ skill, state }: { readonly skill: OpenSkill; readonly state: EngineState }): ReactNode {
  const { scripts: report, scriptAccess: access } = state
  const dialog = useStore((store) => store.dialog)
  const rows = rowsOf(report.results, useAnswer(['listScriptCases'], () => engine.listScriptCases()) ?? [])
  // Access shows the network problem, with a button.
  const problems = report.problems.filter((each) => !isNetworkWithheld(each))
  const isRunning = report.state === 'running'
  const status = (
    <div className="row" role="status" aria-label={say('scripts-screen.tests')}>
      <ScriptMark report={report} />
      <p className="muted grow">
        <strong>{say('scripts-screen.status', { result: scriptLabel(report) })}</strong>{' '}
        {report.probes > 0 && say('scripts-screen.probes', { probes: report.probes, findings: report.findings.length })}{' '}
        {report.step && `${words(report.step)}…`}
      </p>
      <Button
        className={report.state === 'waiting' ? 'primary' : ''}
        onClick={() => void act(() => (isRunning ? engine.cancelScripts() : engine.runScripts()))}
      >
        {isRunning
          ? say('common.cancel')
          : access.unconfined
            ? say('scripts-screen.run-without-sandbox')
            : say('common.run-again')}
      </Button>
    </div>
  )
  const trust = (
    <Callout tone="accent" problem={TRUST}>
      <Button className="primary" onClick={() => void act(() => engine.setTrust(true))}>
        {say('scripts-screen.trust-folder')}
      </Button>
    </Callout>
  )
  return (
    <FindingsBesideSource
      skill={skill}
      findings={bySeverity(report.findings)}
      file={skill.scripts[0]}
      before={
        <>
          <header className="stack">
            <h1>{say('scripts-screen.title')}</h1>
            {skill.trusted && status}
            {(skill.trusted || access.unconfined) && <Access {...access} />}
          </header>
          {!skill.trusted && trust}
          {scriptStatus(report) === 'no-tests' && <Callout tone="accent" problem={NO_TESTS} />}
          {problems.map((each) => (
            <Callout key={identityOf(each.message)} tone="warn" problem={each} />
          ))}
          <Failures rows={rows} />
          <ManualTests />
        </>
      }
    >
      <Results rows={rows} />
      {skill.trusted && skill.scripts.length > 0 && <TryScript scripts={skill.scripts} />}
      {typeof dialog === 'object' && dialog && 'scriptCase' in dialog && (
        <CaseDialog {...dialog} scripts={skill.scripts} />
      )}
    </FindingsBesideSource>
  )
}
