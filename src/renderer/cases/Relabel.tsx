import type { ReactNode } from 'react'
import { EXPECTS, isUnlabelled, type Case, type Expect } from '../../domain/model/case'
import { groupLabel } from '../../messages/case'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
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
      showDone(phrase('cases-screen.relabel.done', { count: chosen.length, group: groupLabel(expect) }))
    })

  return (
    <div className="row wrap relabel" role="group" aria-label={say('cases-screen.relabel')}>
      <label className="row">
        <input
          type="checkbox"
          aria-label={say('cases-screen.relabel.all-shown')}
          checked={isAll}
          ref={(box) => void (box && (box.indeterminate = chosen.length > 0 && !isAll))}
          onChange={() => setTicked(shown, !isAll)}
        />
        {chosen.length > 0 ? (
          <strong>{say('cases-screen.relabel.selected', { count: chosen.length })}</strong>
        ) : (
          <span className="muted">{say('cases-screen.relabel.all')}</span>
        )}
      </label>
      {chosen.length > 0 ? (
        <>
          <span className="muted push">{say('cases-screen.relabel.mark')}</span>
          {EXPECTS.map((expect) => (
            <Button key={expect} className="small" disabled={isBusy} onClick={() => void relabel(expect)}>
              {groupLabel(expect)}
            </Button>
          ))}
        </>
      ) : (
        unlabelled.length > 0 && (
          <>
            <span className="muted push">{say('cases-screen.relabel.default')}</span>
            <Button className="small" onClick={() => setTicked(unlabelled, true)}>
              {say('cases-screen.relabel.unlabelled', { count: unlabelled.length })}
            </Button>
          </>
        )
      )}
    </div>
  )
}
