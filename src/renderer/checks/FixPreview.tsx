import { diffWordsWithSpace } from 'diff'
import { type ReactNode } from 'react'
import type { Fixable, LineEdit } from '../../domain/model/skill'
import { phrase } from '../../messages/phrase'
import { words } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, showDone } from '../store'

const DIFF_MS = 50

export function applyFixes(findings: readonly Fixable[]): void {
  const files = [...new Set(findings.map(({ file }) => file))]
  void act(() =>
    engine.applyFixes(findings.map(({ fix }) => fix.id)).then(() => showDone(phrase('checks-screen.fixed', { files }))),
  )
}

/** One letter's case in a long line is easily missed, so the words that change are marked. */
function Sides({ before, after, line }: Omit<LineEdit, 'line'> & { readonly line?: number }): ReactNode {
  const [old, now] = [before.join('\n'), after.join('\n')]
  const parts = diffWordsWithSpace(old, now, { timeout: DIFF_MS })
  const side = (other: 'added' | 'removed'): ReactNode =>
    parts
      ?.filter((part) => !part[other])
      .map(({ value, added, removed }, index) =>
        (added || removed) && old && now ? <mark key={index}>{value}</mark> : value,
      )
  return (
    <>
      {before.length > 0 && (
        <del className="fail" data-line={line}>
          {side('added') ?? old}
        </del>
      )}
      {after.length > 0 && <ins className="pass">{side('removed') ?? now}</ins>}
    </>
  )
}

export function FixPreview({ finding }: { readonly finding: Fixable }): ReactNode {
  const { edits, before, after, label } = finding.fix
  return (
    <div className="fix stack">
      <div className="mono">
        {edits.length === 0 && <Sides before={[before]} after={[after]} />}
        {edits.map((edit, index) => (
          <Sides key={index} {...edit} />
        ))}
      </div>
      <Button className="small" onClick={() => applyFixes([finding])}>
        {words(label)}
      </Button>
    </div>
  )
}
