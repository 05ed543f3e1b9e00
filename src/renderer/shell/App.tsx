import './shell.css'
import { lazy, Suspense, useEffect, type DragEvent, type MouseEvent, type ReactNode } from 'react'
import { Refusal } from '../../domain/model/problem'
import { releaseFocus, useShortcuts } from '../common/use-shortcuts'
import { desktop, engine } from '../connection'
import { Home } from '../home/Home'
import { act, setStore, useStore } from '../store'
import { Notices, Outage } from './Notices'
import { usePaletteKey } from './use-palette-key'

// The first screen does not wait for the others. They load while the tester looks at it.
const loadWorkbench = (): Promise<typeof import('./Workbench')> => import('./Workbench')
const Workbench = lazy(loadWorkbench)
const Library = lazy(() => import('../library/Library'))
const Palette = lazy(() => import('./Palette'))
const ShortcutSheet = lazy(() => import('./ShortcutSheet'))

function openDropped(event: DragEvent): void {
  const [file] = event.dataTransfer.files
  if (!file) return
  event.preventDefault()
  void act(async () => {
    if (!desktop) throw new Refusal('A browser does not tell where a dropped folder is.', 'Type or paste its path.')
    await engine.openFolder(desktop.pathOf(file))
  })
}

/** A clicked button would keep the focus, and take the next Enter for itself. */
function releaseClicked({ detail }: MouseEvent): void {
  if (detail > 0 && document.activeElement?.matches('#root :is(button:not([aria-haspopup]), summary)')) releaseFocus()
}

export function App(): ReactNode {
  const state = useStore((store) => store.engine)
  const dialog = useStore((store) => store.dialog)
  const name = state?.skill?.name
  const isReady = state !== null
  usePaletteKey()
  useShortcuts({ '?': () => setStore({ dialog: 'shortcuts' }) })
  useEffect(() => {
    document.title = name ? `${name} – Skillwalk` : 'Skillwalk'
  }, [name])
  useEffect(() => {
    if (isReady) requestIdleCallback(() => void loadWorkbench())
  }, [isReady])

  return (
    <div
      className="app"
      onClickCapture={releaseClicked}
      onDrop={openDropped}
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
    >
      {state?.home.label && (
        <aside className="label" aria-label="Notice">
          {state.home.label}
        </aside>
      )}
      <Suspense>
        {state &&
          (state.skill ? (
            <Workbench key={state.skill.folder} state={state} skill={state.skill} />
          ) : state.library ? (
            <Library library={state.library} />
          ) : (
            <Home home={state.home} />
          ))}
      </Suspense>
      <Suspense>
        {state && dialog === 'palette' && <Palette state={state} />}
        {dialog === 'shortcuts' && <ShortcutSheet />}
      </Suspense>
      <Notices />
      <Outage />
    </div>
  )
}
