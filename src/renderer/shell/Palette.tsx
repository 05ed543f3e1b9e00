import './help.css'
import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { Extent } from '../../domain/contract/calls'
import { SCREENS } from '../../domain/contract/desktop'
import type { Catalogue } from '../../messages/code'
import { say, words, type Code } from '../../messages/say'
import { setForm } from '../choices/form'
import { closeDialog, Modal } from '../common/Dialog'
import { KEYS } from '../common/keys'
import { actionOf } from '../common/use-shortcuts'
import { desktop, engine } from '../connection'
import { chooseFolder, chooseZip, openFolder } from '../home/open-folder'
import { act, setStore, showProblem, useStore, type Tab } from '../store'
import { chooseLanguage, LANGUAGE_CHOICES } from './choose-language'
import { listCommands, runCommands, skillCommands, useExtentShown, type Commands } from './commands'

const MOST_OF_A_GROUP = 20

interface Entry {
  readonly label: string
  /** Absent when the label is the user's own text. */
  readonly code?: Code
  readonly run: () => unknown
  readonly shortcut?: string
  readonly detail?: string
}

const entriesOf = (commands: Commands): Entry[] =>
  listCommands(commands).map(([code, run]) => ({ code, label: say(code), run }))

/** A command is found by its English name in any language. That catalogue loads only once the palette opens. */
function useEnglish(): Catalogue | undefined {
  const [english, setEnglish] = useState<Catalogue>()
  useEffect(() => void import('../../messages/en').then(({ EN }) => setEnglish(EN), showProblem), [])
  return english
}

function onThisScreen(tab: Tab, state: EngineState): Entry[] {
  // Before a walkthrough has begun, Enter starts one.
  const keys = tab === 'walkthrough' && !state.walk ? {} : (KEYS[tab] ?? {})
  return Object.entries(keys).flatMap(([shortcut, code]) => {
    const key = shortcut.toLowerCase()
    return actionOf(key) ? [{ code, label: say(code), shortcut, run: () => actionOf(key)?.() }] : []
  })
}

function groupsOf(state: EngineState, tab: Tab, shown: Extent | null): Partial<Record<Code, Entry[]>> {
  const { skill, walk, home } = state
  const open = [
    ...entriesOf(desktop ? { 'palette.choose-folder': chooseFolder, 'zip.choose': chooseZip } : {}),
    ...home.recent
      .filter(({ folder }) => folder !== skill?.folder)
      .map(({ name, folder }) => ({ label: words(name), detail: folder, run: () => openFolder(folder) })),
    ...home.examples.map(({ name }) => ({
      label: name,
      detail: say('palette.example'),
      run: () => act(() => engine.openExample(name)),
    })),
  ]
  const help = entriesOf({ 'palette.shortcuts': () => setStore({ dialog: 'shortcuts' }) })
  const languages = LANGUAGE_CHOICES.flatMap((choice) =>
    entriesOf({ [`app-language.${choice ?? 'system'}`]: () => chooseLanguage(choice) }),
  )
  const everywhere = { 'palette.open': open, 'app-language.title': languages, 'menu.help': help }
  if (!skill) return everywhere
  return {
    'palette.go-to': SCREENS.flatMap((to) => entriesOf({ [`screen.${to}`]: () => setStore({ tab: to }) })),
    'palette.this-screen': onThisScreen(tab, state),
    'palette.skill': entriesOf({
      ...(walk && runCommands(walk.run)),
      'palette.new-sampling': () => (setStore({ tab: 'sampling' }), setForm({ isPlanning: true })),
      ...(shown && { 'palette.export': () => setStore({ dialog: { exportOf: shown } }) }),
      'palette.try-description': () => setStore({ tab: 'overview', dialog: 'try-description' }),
      'palette.export-release': () => setStore({ dialog: { exportOf: 'release' } }),
      'palette.configurations': () => setStore({ tab: 'overview', dialog: 'targets' }),
      'palette.sign-off': () => setStore({ tab: 'overview', dialog: 'sign-off' }),
      'palette.tester': () => setStore({ dialog: 'tester' }),
      ...skillCommands(state, skill),
    }),
    'common.case': (walk?.run.cases ?? []).map(({ case: { id, prompt } }) => ({
      label: prompt,
      run: () => act(() => engine.showCase(id)).then(() => setStore({ tab: 'walkthrough' })),
    })),
    ...everywhere,
  }
}

function OpenPalette({ state }: { readonly state: EngineState }): ReactNode {
  const tab = useStore((store) => store.tab)
  const shown = useExtentShown(state, tab)
  const [search, setSearch] = useState('')
  const chosen = useRef<Entry>(null)
  const english = useEnglish()
  const wanted = search.normalize('NFKC').toLowerCase().split(/\s+/)
  const groups = (Object.entries(groupsOf(state, tab, shown)) as [Code, Entry[]][]).map(([group, entries]) => {
    const heading = say(group)
    const matches = ({ label, code }: Entry): boolean => {
      const names = [heading, label, english?.[group], code && english?.[code]]
        .join(' ')
        .normalize('NFKC')
        .toLowerCase()
      return wanted.every((word) => names.includes(word))
    }
    return { heading, entries: entries.filter(matches).slice(0, MOST_OF_A_GROUP) }
  })

  // Only once the dialog has let go of the focus, which a command may want.
  function onCloseAutoFocus(event: Event): void {
    if (!chosen.current) return
    event.preventDefault()
    void chosen.current.run()
  }

  return (
    <Modal className="palette" onCloseAutoFocus={onCloseAutoFocus}>
      <Radix.Title hidden>{say('palette.title')}</Radix.Title>
      <Command label={say('palette.title')} shouldFilter={false} loop vimBindings={false}>
        <div className="row search">
          <Search className="muted" />
          <Command.Input placeholder={say('palette.placeholder')} value={search} onValueChange={setSearch} />
          <kbd aria-hidden>Esc</kbd>
        </div>
        <Command.List label={say('palette.suggestions')} tabIndex={0}>
          <Command.Empty className="muted">{say('palette.nothing')}</Command.Empty>
          {groups.map(
            ({ heading, entries }) =>
              entries.length > 0 && (
                <Command.Group key={heading} heading={heading}>
                  {entries.map((entry, index) => (
                    <Command.Item
                      key={`${entry.label} ${index}`}
                      value={`${heading} ${index} ${entry.label}`}
                      className="row"
                      onSelect={() => ((chosen.current = entry), closeDialog())}
                    >
                      <span className="ellipsis">{entry.label}</span>
                      <span className="muted ellipsis grow">{entry.detail}</span>
                      {entry.shortcut && <kbd aria-hidden>{entry.shortcut}</kbd>}
                    </Command.Item>
                  ))}
                </Command.Group>
              ),
          )}
        </Command.List>
      </Command>
    </Modal>
  )
}

/** It is there while closed, so that its code has come before the keys that follow Ctrl+K. */
export default function Palette({ state }: { readonly state: EngineState }): ReactNode {
  return useStore((store) => store.dialog === 'palette') && <OpenPalette state={state} />
}
