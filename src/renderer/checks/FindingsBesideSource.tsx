import './checks.css'
import { useState, type ReactNode } from 'react'
import type { Finding, Fix, OpenSkill } from '../../domain/model/skill'
import { Button } from '../common/Button'
import { ProblemText } from '../common/Callout'
import { engine } from '../connection'
import { act, showDone } from '../store'
import { SEVERITY_TONES, Source } from './Source'

const FIX_LABELS: Record<Fix['kind'], string> = {
  quote: 'Quote the value',
  'drop-bom': 'Drop the BOM',
  lf: 'Convert to LF',
  'execute-bit': 'Set the execute bit',
}

const keyOf = ({ rule, file, line, message }: Finding): string => `${rule} ${file} ${line} ${message}`

function FixPreview({ finding: { file, line }, fix }: { readonly finding: Finding; readonly fix: Fix }): ReactNode {
  const apply = (): Promise<void> =>
    engine.applyFix({ file, line, after: fix.after }).then(() => showDone(`Changed ${file}`))
  return (
    <div className="fix row">
      <div className="grow mono">
        <del className="fail">{fix.before}</del>
        <ins className="pass">{fix.after}</ins>
      </div>
      <Button onClick={() => void act(apply)}>{FIX_LABELS[fix.kind]}</Button>
    </div>
  )
}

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
          <ul className="card" aria-label="Findings" hidden={findings.length === 0}>
            {findings.map((finding, index) => (
              <li
                key={index}
                className="item stack finding"
                aria-current={finding === current}
                onClick={() => choose(keyOf(finding))}
              >
                <div className="row">
                  <span className={`chip ${SEVERITY_TONES[finding.severity]}`}>{finding.severity}</span>
                  <button className="mono link ellipsis">
                    {finding.file}:{finding.line}
                  </button>
                  <span className="mono muted push">{finding.rule}</span>
                </div>
                <ProblemText problem={finding} />
                {finding.fix && <FixPreview finding={finding} fix={finding.fix} />}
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
