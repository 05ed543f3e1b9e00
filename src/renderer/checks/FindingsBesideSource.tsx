import './checks.css'
import { useState, type ReactNode } from 'react'
import { identityOf } from '../../domain/model/phrase'
import { isFixable, type Finding, type OpenSkill } from '../../domain/model/skill'
import { say } from '../../messages/say'
import { ProblemText } from '../common/Callout'
import { FixPreview } from './FixPreview'
import { SEVERITY_TONES, Source } from './Source'

const keyOf = ({ rule, file, line, message }: Finding): string => `${rule} ${file} ${line} ${identityOf(message)}`

interface Props {
  readonly skill: OpenSkill
  readonly findings: readonly Finding[]
  /** The file to show while no finding is chosen. */
  readonly file?: string | undefined
  readonly before: ReactNode
  readonly children: ReactNode
}

export function FindingsBesideSource({ skill, findings, file = 'SKILL.md', before, children }: Props): ReactNode {
  const [chosen, choose] = useState('')
  const current = findings.find((finding) => keyOf(finding) === chosen) ?? findings[0]
  return (
    <div className="beside">
      <div className="page" tabIndex={0}>
        <div>
          {before}
          <ul className="card" aria-label={say('checks-screen.findings')} hidden={findings.length === 0}>
            {findings.map((finding, index) => (
              <li
                key={index}
                className="item stack finding"
                aria-current={finding === current}
                onClick={() => choose(keyOf(finding))}
              >
                <div className="row">
                  <span className={`chip ${SEVERITY_TONES[finding.severity]}`}>
                    {say(`checks-screen.severity.${finding.severity}`)}
                  </span>
                  <button className="mono link ellipsis">
                    {finding.file}:{finding.line}
                  </button>
                  <span className="mono muted push">{finding.rule}</span>
                </div>
                <ProblemText problem={finding} />
                {isFixable(finding) && <FixPreview finding={finding} />}
              </li>
            ))}
          </ul>
          {children}
        </div>
      </div>
      <Source skill={skill} file={current?.file ?? file} line={current?.line ?? null} findings={findings} />
    </div>
  )
}
