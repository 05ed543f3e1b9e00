import './cases.css'
import { ArrowDown, ArrowUp, ListChecks, LoaderCircle, Trash2 } from 'lucide-react'
import { useMemo, useRef, useState, type ReactNode } from 'react'
import { inWalkingOrder, type Case } from '../../domain/model/case'
import { fieldsOf } from '../../domain/judge/case-fields'
import type { OpenSkill } from '../../domain/model/skill'
import { phrase } from '../../messages/phrase'
import { Button } from '../common/Button'
import { Menu } from '../common/Menu'
import { releaseFocus, useShortcuts } from '../common/use-shortcuts'
import { engine } from '../connection'
import { act, setStore, showDone, useStore } from '../store'
import { Balance } from './Balance'
import { CaseEditor } from './CaseEditor'
import { PROMPT_BOX } from './CaseForm'
import { CaseRows, isSameList } from './CaseRows'
import { DeleteCopies } from './DeleteCopies'
import { DraftCases } from './DraftCases'
import { caseExports } from './export-cases'
import { LooseEdits } from './LooseEdits'
import { PasteCases } from './PasteCases'
import { Problems } from './Problems'
import { Relabel } from './Relabel'
import { NEW_CASE, setCases, setTicked, setUnsaved, useCases, useUnsaved } from './state'
import { say } from '../../messages/say'

const focusPrompt = (): void => void setTimeout(() => document.getElementById(PROMPT_BOX)?.focus())
const move = (each: Case, target: Case): void => void act(() => engine.moveCase(each.id, target.id))
const paste = (): void => setStore({ dialog: 'paste-cases' })
const draft = (): void => setStore({ dialog: 'draft-cases' })

function add(): void {
  setCases({ selectedId: NEW_CASE })
  focusPrompt()
}

function matching(cases: readonly Case[], search: string): Case[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  const textOf = ({ id, prompt, title, tags, source }: Case): string =>
    [id, prompt, title, tags, source?.file].join('\n').toLowerCase()
  return inWalkingOrder(
    words.length === 0 ? cases : cases.filter((each) => words.every((word) => textOf(each).includes(word))),
  )
}

export function Cases({ skill }: { readonly skill: OpenSkill }): ReactNode {
  const { cases, undoable } = skill
  const { selectedId, ticked, drafts, failure } = useCases()
  const isUnsaved = useUnsaved(selectedId) !== undefined
  const isDrafting = useStore((store) => store.engine?.asking?.folder === skill.folder)
  const dialog = useStore((store) => store.dialog)
  const isBusy = useStore((store) => store.busy > 0)
  const [search, setSearch] = useState('')
  const searchBox = useRef<HTMLInputElement>(null)
  const shown = useMemo(() => matching(cases, search), [cases, search])
  const named = cases.find((each) => each.id === selectedId)
  const isLoose = !named && selectedId !== null && (selectedId === NEW_CASE || isUnsaved)
  const selected = isLoose ? undefined : (named ?? shown[0])
  const id = isLoose ? selectedId : selected?.id
  const at = selected ? shown.indexOf(selected) : -1

  const select = (each: Case | undefined) => () => each && setCases({ selectedId: each.id })
  const mover = (target: Case | undefined): (() => void) | undefined =>
    selected && target && !isBusy && isSameList(selected, target)
      ? () => (select(selected)(), move(selected, target))
      : undefined
  const [up, down] = [mover(shown[at - 1]), mover(shown[at + 1])]
  const undo = (): unknown =>
    act(() => engine.undoCaseEdit().then(() => showDone(phrase('cases-screen.undone', { change: undoable ?? '' }))))
  const remove = (): unknown =>
    selected &&
    act(async () => {
      await engine.deleteCase(selected.id, fieldsOf(selected))
      setUnsaved(selected.id, null)
      select(shown[at + 1] ?? shown[at - 1])()
      showDone(phrase('cases-screen.deleted'))
    })
  const askOrRemove = selected?.also ? () => setStore({ dialog: 'delete-case' }) : remove
  useShortcuts({
    ...{ arrowup: select(shown[at - 1]), arrowdown: select(shown[at + 1]), '[': up, ']': down },
    ...{ a: add, v: paste, d: draft, e: focusPrompt, '/': () => searchBox.current?.focus() },
    x: selected && (() => setTicked([selected], !ticked.has(selected.id))),
    delete: !isBusy && askOrRemove,
    u: !isBusy && undoable !== null && undo,
  })

  return (
    <div className="cases">
      <div className="list">
        <header className="stack">
          <div className="row wrap">
            <h1 className="grow">{say('cases-screen.title')}</h1>
            <Button shortcut="V" onClick={paste}>
              {say('cases-screen.paste')}
            </Button>
            <Button shortcut="D" onClick={draft}>
              {isDrafting && <LoaderCircle className="spin" />}
              {drafts
                ? say('cases-screen.draft.review')
                : failure
                  ? say('cases-screen.draft.failed')
                  : say('cases-screen.draft')}
            </Button>
            <Button className="primary" shortcut="A" onClick={add}>
              {say('common.add')}
            </Button>
          </div>
          {cases.length > 0 && <Balance cases={cases} />}
          <Problems problems={skill.caseProblems} />
          <LooseEdits cases={cases} shownId={id} />
          <div className="row">
            <input
              ref={searchBox}
              className="field"
              type="search"
              aria-label={say('cases-screen.search')}
              placeholder={say('cases-screen.search.hint')}
              value={search}
              onChange={({ target }) => (setSearch(target.value), setCases({ selectedId: null }))}
              onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && releaseFocus()}
            />
            <Button
              shortcut="U"
              title={undoable ? say('cases-screen.undo', { change: undoable }) : undefined}
              disabled={isBusy || !undoable}
              onClick={undo}
            >
              {say('common.undo')}
            </Button>
            <Menu label={say('cases-screen.export')} items={caseExports()} />
          </div>
        </header>
        {shown.length > 0 ? (
          <>
            <Relabel shown={shown} />
            <CaseRows cases={shown} selected={selected} onMove={move} />
          </>
        ) : (
          <div className="empty stack muted">
            <ListChecks />
            {cases.length > 0 ? say('cases-screen.search.nothing') : say('cases-screen.empty')}
          </div>
        )}
      </div>
      {id !== undefined && (
        <CaseEditor key={id} skill={skill} id={id} saved={selected}>
          <Button
            className="quiet small"
            aria-label={say('cases-screen.move-up')}
            data-repeats
            title={say('cases-screen.move-up.key')}
            disabled={!up}
            onClick={up}
          >
            <ArrowUp />
          </Button>
          <Button
            className="quiet small"
            aria-label={say('cases-screen.move-down')}
            data-repeats
            title={say('cases-screen.move-down.key')}
            disabled={!down}
            onClick={down}
          >
            <ArrowDown />
          </Button>
          <Button
            className="quiet small"
            aria-label={say('common.delete')}
            title={say('common.delete')}
            disabled={isBusy}
            onClick={askOrRemove}
          >
            <Trash2 />
          </Button>
        </CaseEditor>
      )}
      {dialog === 'delete-case' && selected && <DeleteCopies each={selected} onDelete={remove} />}
      {dialog === 'paste-cases' && <PasteCases existing={cases} />}
      {dialog === 'draft-cases' && <DraftCases skill={skill} />}
    </div>
  )
}
