import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { differingFields, faultIn, fieldsOf, NO_FIELDS, type CaseFields } from '../../domain/judge/case-fields'
import type { Case } from '../../domain/model/case'
import type { Problem } from '../../domain/model/problem'
import { withRemarkApart } from '../../domain/model/remark'
import type { OpenSkill } from '../../domain/model/skill'
import { expectationFaultText } from '../../messages/expectation'
import { phrase, problem } from '../../messages/phrase'
import { problemOf } from '../../messages/problem'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { isSubmit, releaseFocus } from '../common/use-shortcuts'
import { engine } from '../connection'
import { act, showDone, useStore } from '../store'
import { CaseForm, withoutBlanks } from './CaseForm'
import { conflictOf } from './conflict'
import { NEW_CASE, selectSaved, setCases, setUnsaved, useUnsaved } from './state'
import { identityOf, isPhrase } from '../../domain/model/phrase'

interface Props {
  readonly skill: OpenSkill
  readonly id: string
  /** Undefined for a new case, and for one that has left its file while it was being edited. */
  readonly saved: Case | undefined
  /** What can be done to a saved case. */
  readonly children: ReactNode
}

const GONE = problem('cases-screen.gone')

/** The codes of the refusals whose remedy a button can carry out. */
const WAYS_OUT = [
  ['case-edit.needs-move', 'cases-screen.move-and-save'],
  ['case-edit.needs-copy', 'cases-screen.save-to-yaml'],
] as const

function Sources({ each: { source, also = [], golden } }: { readonly each: Case }): ReactNode {
  return (
    <div className="row wrap grow">
      {golden && (
        <span className="chip warn" title={say('cases-screen.golden-hint')}>
          {say('cases-screen.golden')}
        </span>
      )}
      {[...(source ? [source] : []), ...also].map(({ file, line }) => (
        <button
          key={file}
          className="link mono ellipsis"
          title={say('cases-screen.open-in-editor')}
          onClick={() => void act(() => engine.openInEditor(file, line))}
        >
          {file}:{line}
        </button>
      ))}
    </div>
  )
}

export function CaseEditor({ skill, id, saved, children }: Props): ReactNode {
  const unsaved = useUnsaved(id)
  const isBusy = useStore((store) => store.busy > 0)
  const [refusal, setRefusal] = useState<Problem>()
  const current = saved ? fieldsOf(saved) : null
  const seen = unsaved ? unsaved.seen : current
  const fields = unsaved?.fields ?? current ?? NO_FIELDS
  const wanted = withoutBlanks(fields)
  const changed = differingFields(seen ?? NO_FIELDS, wanted)
  const theirs = seen && current ? differingFields(seen, current) : []
  const isOvertaken = theirs.length > 0
  const fault = faultIn(wanted)
  const canSave = !isBusy && !isOvertaken && !fault && wanted.prompt.trim() !== '' && (changed.length > 0 || !saved)

  function change(part: Partial<CaseFields>): void {
    const next = { ...fields, ...part }
    setRefusal(undefined)
    // The first case is shown without being chosen, and a change on disk could put another in its place.
    setCases({ selectedId: id })
    setUnsaved(id, current && differingFields(current, next).length === 0 ? null : { seen, fields: next })
  }
  function discard(): void {
    setRefusal(undefined)
    setUnsaved(id, null)
    if (!saved) setCases({ selectedId: null })
  }
  const save = (mayMove = false): Promise<boolean> =>
    act(async () => {
      try {
        await (saved && seen ? engine.editCase(id, seen, wanted, mayMove) : engine.addCases([wanted]))
      } catch (error) {
        return setRefusal(problemOf(error))
      }
      discard()
      selectSaved(id, withRemarkApart({ ...wanted, prompt: wanted.prompt.trim() }))
      releaseFocus()
      showDone(phrase('cases-screen.saved'))
    })
  const keepMine = (): void =>
    setUnsaved(id, {
      seen: current,
      fields: { ...(current ?? fields), ...Object.fromEntries(changed.map((key) => [key, fields[key]])) },
    })
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !event.nativeEvent.isComposing) releaseFocus()
    if (isSubmit(event) && (event.ctrlKey || event.metaKey) && canSave) void save()
  }

  const way = WAYS_OUT.find(([code]) => isPhrase(refusal?.message) && refusal.message.phrase === code)?.[1]
  const mocks = saved?.mocks ?? (skill.cases.some((each) => each.mocks) ? { files: [], names: [] } : null)
  const places = saved ? [saved.source, ...(saved.also ?? [])] : []
  const problems = skill.caseProblems.filter(
    ({ file, line, isNote }) => !isNote && places.some((place) => place?.file === file && place.line === line),
  )
  return (
    <section className="case-pane case-editor" aria-label={say('cases-screen.edit')} onKeyDown={onKeyDown}>
      <div className="body">
        <header className="row">
          {saved ? <Sources each={saved} /> : <strong>{say('cases-screen.new')}</strong>}
          {saved && children}
        </header>
        {!saved && id !== NEW_CASE && <Callout tone="warn" problem={GONE} />}
        {problems.map(({ message }) => (
          <Callout key={identityOf(message)} tone="warn" problem={{ message, remedy: '' }} />
        ))}
        <CaseForm fields={fields} checks={skill.checks} mocks={mocks} onChange={change} />
      </div>
      <footer className="stack">
        {isOvertaken && (
          <Callout tone="warn" problem={conflictOf(theirs, changed)}>
            <Button onClick={keepMine}>{say('cases-screen.keep-mine')}</Button>
          </Callout>
        )}
        {refusal && !isOvertaken && (
          <div role="alert">
            <Callout tone="fail" problem={refusal}>
              {way && <Button onClick={() => void save(true)}>{say(way)}</Button>}
            </Callout>
          </div>
        )}
        <div className="row">
          <p className={`grow ${fault ? 'toned fail' : 'muted'}`}>
            {fault ? expectationFaultText(fault) : unsaved ? say('cases-screen.not-saved-yet') : ''}
          </p>
          <Button disabled={saved && !unsaved} onClick={discard}>
            {say('cases-screen.discard')}
          </Button>
          <Button className="primary" shortcut="Ctrl+Enter" disabled={!canSave} onClick={() => void save()}>
            {saved ? say('common.save') : say('cases-screen.add-case')}
          </Button>
        </div>
      </footer>
    </section>
  )
}
