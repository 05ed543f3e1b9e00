import './scripts.css'
import type { ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import { scriptStatus } from '../../domain/model/scripts'
import { bySeverity, type OpenSkill } from '../../domain/model/skill'
import { counted } from '../../messages/amounts'
import { isNetworkWithheld, scriptLabel } from '../../messages/scripts'
import { words } from '../../messages/say'
import { FindingsBesideSource } from '../checks/FindingsBesideSource'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act, useStore } from '../store'
import { Access } from './Access'
import { CaseDialog } from './CaseDialog'
import { Failures, Results, rowsOf, ScriptMark } from './Results'
import { TryScript } from './TryScript'

export const TRUST = {
  message: 'Do you trust this folder?',
  remedy:
    'Its tests, with those that its repository keeps for it, then run in the background where this machine can confine them, and an agent may run its scripts. You can take it back in the skill’s menu.',
}
const NO_TESTS = {
  message: 'No tests were found, which is not a pass.',
  remedy: 'Skillwalk runs pytest, unittest and `node --test` files, and the cases in tests/scripts.yaml.',
}

export function Scripts({ skill, state }: { readonly skill: OpenSkill; readonly state: EngineState }): ReactNode {
  const { scripts: report, scriptAccess: access } = state
  const dialog = useStore((store) => store.dialog)
  const rows = rowsOf(report.results, useAnswer(['listScriptCases'], () => engine.listScriptCases()) ?? [])
  // That one is a question, which Access asks.
  const problems = report.problems.filter((problem) => !isNetworkWithheld(problem))
  const isRunning = report.state === 'running'
  const status = (
    <div className="row" role="status" aria-label="Script tests">
      <ScriptMark report={report} />
      <p className="muted grow">
        <strong>Tests: {scriptLabel(report)}.</strong>{' '}
        {report.probes > 0 && `${counted(report.probes, 'probe')}, ${counted(report.findings.length, 'finding')}.`}{' '}
        {report.step && `${words(report.step)}…`}
      </p>
      <Button
        className={report.state === 'waiting' ? 'primary' : ''}
        onClick={() => void act(() => (isRunning ? engine.cancelScripts() : engine.runScripts()))}
      >
        {isRunning ? 'Cancel' : access.unconfined ? 'Run unconfined' : 'Run again'}
      </Button>
    </div>
  )
  const trust = (
    <Callout tone="accent" problem={TRUST}>
      <Button className="primary" onClick={() => void act(() => engine.setTrust(true))}>
        Trust folder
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
            <h1>Scripts</h1>
            {skill.trusted && status}
            {(skill.trusted || access.unconfined) && <Access {...access} />}
          </header>
          {!skill.trusted && trust}
          {scriptStatus(report) === 'no-tests' && <Callout tone="accent" problem={NO_TESTS} />}
          {problems.map((problem) => (
            <Callout key={words(problem.message)} tone="warn" problem={problem} />
          ))}
          <Failures rows={rows} />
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
