import { SquarePen } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import type { Finding, OpenSkill } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { useAnswer } from '../common/use-answer'
import { engine } from '../connection'
import { act } from '../store'

export const SEVERITY_TONES = { error: 'fail', warning: 'warn', note: 'accent' }
/** Lines drawn on either side of the finding. A generated file may have a hundred thousand. */
const AROUND = 600
const LONGEST_LINE = 2000

interface Props {
  readonly skill: OpenSkill
  readonly file: string
  readonly line: number | null
  readonly findings: readonly Finding[]
}

export function Source({ skill, file, line, findings }: Props): ReactNode {
  // A new `skill` means a save, so the text is asked for again.
  const answer = useAnswer(['readSource', skill.folder, file], async () => ({
    file,
    text: await engine.readSource(file),
  }))
  const text = answer?.file === file ? answer.text : ''
  const list = useRef<HTMLOListElement>(null)
  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' })
  }, [line, text])
  const first = Math.max(0, (line ?? 0) - AROUND)
  const lines = text?.split('\n') ?? []
  const marks = new Map(
    findings
      .filter((each) => each.file === file)
      .reverse()
      .map((each) => [each.line, SEVERITY_TONES[each.severity]]),
  )

  return (
    <section className="source" aria-label={say('checks-screen.source')}>
      <header className="row">
        <span className="mono ellipsis grow">{file}</span>
        <Button className="small" onClick={() => void act(() => engine.openInEditor(file, line ?? 1))}>
          <SquarePen /> {say('checks-screen.open-in-editor')}
        </Button>
      </header>
      <ol className="mono" ref={list} tabIndex={0}>
        {text === null && <li className="muted">{say('checks-screen.source.unavailable')}</li>}
        {lines.slice(first, first + 2 * AROUND).map((content, index) => (
          <li
            key={index}
            data-line={first + index + 1}
            className={marks.get(first + index + 1)}
            aria-current={first + index + 1 === line}
          >
            {clip(content, LONGEST_LINE)}
          </li>
        ))}
        {lines.length > first + 2 * AROUND && <li className="muted">{say('checks-screen.source.more')}</li>}
      </ol>
    </section>
  )
}
