import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { identityOf } from '../../domain/model/phrase'
import type { RequirementResult } from '../../domain/model/requirement'
import { countBySeverity, isFixable, type OpenSkill } from '../../domain/model/skill'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { FindingsBesideSource } from './FindingsBesideSource'
import { applyFixes } from './FixPreview'
import { LeftOut } from './LeftOut'
import { Loadings } from './Loadings'
import { Places } from './Places'
import { Addresses, Requirements } from './Requirements'

interface Props {
  readonly skill: OpenSkill
  readonly requirements: readonly RequirementResult[]
}

export function Checks({ skill, requirements }: Props): ReactNode {
  const { findings, problem } = skill
  const { error, warning, note } = countBySeverity(findings)
  const fixable = findings.filter(isFixable)
  return (
    <FindingsBesideSource
      skill={skill}
      findings={findings}
      before={
        <>
          <header className="stack">
            <div className="row">
              <h1 className="grow">{say('checks-screen.title')}</h1>
              {fixable.length > 1 && (
                <Button onClick={() => applyFixes(fixable)}>
                  {say('checks-screen.fix-all', { count: fixable.length })}
                </Button>
              )}
            </div>
            <p className="muted">{say('checks-screen.summary', { error, warning, note })}</p>
          </header>
          {problem && !findings.some(({ message }) => identityOf(message) === identityOf(problem.message)) && (
            <Callout tone="fail" problem={problem} />
          )}
          {findings.length === 0 && (
            <div className="empty stack">
              <CircleCheck className="toned pass" />
              <strong>{say('checks-screen.no-findings')}</strong>
            </div>
          )}
        </>
      }
    >
      <Loadings loadings={skill.loadings} />
      <Places places={skill.places} />
      <Requirements requirements={requirements} />
      <LeftOut leftOut={skill.leftOut} />
      <Addresses skill={skill} />
    </FindingsBesideSource>
  )
}
