import type { ReactNode } from 'react'
import { EXPECTS, isUnlabelled, type Case, type Expect } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { groupLabel } from '../../messages/case'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'
import { setCases, setTicked, useCases } from './state'

/** It acts only on the cases that the search shows. */
export function Relabel({ shown }: { readonly shown: readonly Case[] }): ReactNode {
  const ticked = useCases((state) => state.ticked)
  const isBusy = useStore((store) => store.busy > 0)
  const chosen = shown.filter(({ id }) => ticked.has(id))
  const unlabelled = shown.filter(isUnlabelled)
  const isAll = chosen.length === shown.length

  const relabel = (expect: Expect): Promise<boolean> =>
    act(async () => {
      await engine.relabelCases(
        chosen.map(({ id }) => id),
        expect,
      )
      setCases({ ticked: new Set() })
      showDone(`Marked ${counted(chosen.length, 'case')} as “${groupLabel(expect)}”. Undo takes that back.`)
    })

  return (
    <div className="row wrap relabel" role="group" aria-label="Relabel">
      <label className="row">
        <input
          type="checkbox"
          aria-label="Select all shown"
          checked={isAll}
          ref={(box) => void (box && (box.indeterminate = chosen.length > 0 && !isAll))}
          onChange={() => setTicked(shown, !isAll)}
        />
        {chosen.length > 0 ? (
          <strong>{chosen.length.toLocaleString('en')} selected</strong>
        ) : (
          <span className="muted">Select all</span>
        )}
      </label>
      {chosen.length > 0 ? (
        <>
          <span className="muted push">Mark as</span>
          {EXPECTS.map((expect) => (
            <Button key={expect} className="small" disabled={isBusy} onClick={() => void relabel(expect)}>
              {groupLabel(expect)}
            </Button>
          ))}
        </>
      ) : (
        unlabelled.length > 0 && (
          <>
            <span className="muted push">With no label, a case is meant to trigger.</span>
            <Button className="small" onClick={() => setTicked(unlabelled, true)}>
              Select {unlabelled.length.toLocaleString('en')} with no label
            </Button>
          </>
        )
      )}
    </div>
  )
}
