import './help.css'
import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useRef, useState, type ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { Extent } from '../../domain/contract/calls'
import { SCREENS } from '../../domain/contract/desktop'
import { screenLabel } from '../../messages/desktop'
import { words } from '../../messages/say'
import { setForm } from '../choices/form'
import { closeDialog, Modal } from '../common/Dialog'
import { KEYS } from '../common/keys'
import { actionOf } from '../common/use-shortcuts'
import { desktop, engine } from '../connection'
import { chooseFolder, openFolder } from '../home/open-folder'
import { act, setStore, useStore, type Tab } from '../store'
import { runCommands, skillCommands, useExtentShown, type Commands } from './commands'

const MOST_OF_A_GROUP = 20

interface Entry {
  readonly label: string
  readonly run: () => unknown
  readonly shortcut?: string
  readonly detail?: string
}

const entriesOf = (commands: Commands): Entry[] => Object.entries(commands).map(([label, run]) => ({ label, run }))

function onThisScreen(tab: Tab, state: EngineState): Entry[] {
  // Before a walkthrough has begun, Enter starts one.
  const keys = tab === 'walkthrough' && !state.walk ? {} : (KEYS[tab] ?? {})
  return Object.entries(keys).flatMap(([shortcut, label]) => {
    const key = shortcut.toLowerCase()
    return actionOf(key) ? [{ label, shortcut, run: () => actionOf(key)?.() }] : []
  })
}

function groupsOf(state: EngineState, tab: Tab, shown: Extent | null): Record<string, Entry[]> {
  const { skill, walk, home } = state
  const open = [
    ...entriesOf(desktop ? { 'Choose a folder…': chooseFolder } : {}),
    ...home.recent
      .filter(({ folder }) => folder !== skill?.folder)
      .map(({ name, folder }) => ({ label: words(name), detail: folder, run: () => openFolder(folder) })),
    ...home.examples.map(({ name }) => ({
      label: name,
      detail: 'example',
      run: () => act(() => engine.openExample(name)),
    })),
  ]
  const help = entriesOf({ 'Show the shortcuts': () => setStore({ dialog: 'shortcuts' }) })
  if (!skill) return { Open: open, Help: help }
  return {
    'Go to': SCREENS.map((to) => ({
      label: screenLabel(to),
      run: () => setStore({ tab: to }),
    })),
    'On this screen': onThisScreen(tab, state),
    Skill: entriesOf({
      ...(walk && runCommands(walk.run)),
      'New sampling…': () => (setStore({ tab: 'sampling' }), setForm({ isPlanning: true })),
      ...(shown && { 'Export the record…': () => setStore({ dialog: { exportOf: shown } }) }),
      'Try a description…': () => setStore({ tab: 'overview', dialog: 'try-description' }),
      'Export the release record…': () => setStore({ dialog: { exportOf: 'release' } }),
      'Declare targets…': () => setStore({ tab: 'overview', dialog: 'targets' }),
      'Sign off…': () => setStore({ tab: 'overview', dialog: 'sign-off' }),
      'Change the tester’s name…': () => setStore({ dialog: 'tester' }),
      ...skillCommands(state, skill),
    }),
    Case: (walk?.run.cases ?? []).map(({ case: { id, prompt } }) => ({
      label: prompt,
      run: () => act(() => engine.showCase(id)).then(() => setStore({ tab: 'walkthrough' })),
    })),
    Open: open,
    Help: help,
  }
}

export default function Palette({ state }: { readonly state: EngineState }): ReactNode {
  const tab = useStore((store) => store.tab)
  const shown = useExtentShown(state, tab)
  const [search, setSearch] = useState('')
  const chosen = useRef<Entry>(null)
  const words = search.toLowerCase().split(/\s+/)
  const groups = Object.entries(groupsOf(state, tab, shown)).map(([heading, entries]) => ({
    heading,
    entries: entries
      .filter(({ label }) => words.every((word) => `${heading} ${label}`.toLowerCase().includes(word)))
      .slice(0, MOST_OF_A_GROUP),
  }))

  // Only once the dialog has let go of the focus, which a command may want.
  function onCloseAutoFocus(event: Event): void {
    if (!chosen.current) return
    event.preventDefault()
    void chosen.current.run()
  }

  return (
    <Modal className="palette" onCloseAutoFocus={onCloseAutoFocus}>
      <Radix.Title hidden>Commands</Radix.Title>
      <Command label="Commands" shouldFilter={false} loop vimBindings={false}>
        <div className="row search">
          <Search className="muted" />
          <Command.Input
            placeholder="A screen, a command, a case or a skill"
            value={search}
            onValueChange={setSearch}
          />
          <kbd aria-hidden>Esc</kbd>
        </div>
        <Command.List tabIndex={0}>
          <Command.Empty className="muted">Nothing matches.</Command.Empty>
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
