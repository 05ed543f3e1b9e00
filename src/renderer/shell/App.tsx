import './shell.css'
import { lazy, Suspense, useEffect, type DragEvent, type MouseEvent, type ReactNode } from 'react'
import { isUnderWay } from '../../domain/model/library'
import { refusal } from '../../messages/problem'
import { say } from '../../messages/say'
import { useLanguage } from '../common/language'
import { releaseFocus, useShortcuts } from '../common/use-shortcuts'
import { actWhenReady, desktop, engine } from '../connection'
import { Home } from '../home/Home'
import { Opening } from '../home/Waiting'
import { setStore, useStore } from '../store'
import { Installing } from './Installing'
import { LanguageButton } from './LanguageButton'
import { Notices, Outage } from './Notices'
import { usePaletteKey } from './use-palette-key'

// The first screen does not wait for the others. They load while the tester looks at it.
const loadWorkbench = (): Promise<typeof import('./Workbench')> => import('./Workbench')
const Workbench = lazy(loadWorkbench)
const Library = lazy(() => import('../library/Library'))
const LibraryWalk = lazy(() => import('../library/LibraryWalk'))
const FitsDialog = lazy(() => import('../history/FitsDialog'))
const SelfTestDialog = lazy(() => import('../self-test/SelfTestDialog'))
const LanguageDialog = lazy(() => import('./LanguageDialog'))
const ZipNotice = lazy(() => import('../packing/ZipNotice'))
const Palette = lazy(() => import('./Palette'))
const ShortcutSheet = lazy(() => import('./ShortcutSheet'))

// A page that is loaded again, after a crash, may have had a skill open.
const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
const startsAtHome = desktop?.startsAtHome && navigation?.type !== 'reload'

function openDropped(event: DragEvent): void {
  const [file] = event.dataTransfer.files
  if (!file) return
  event.preventDefault()
  void actWhenReady(async () => {
    if (!desktop) throw refusal('shell.drop-in-browser')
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
  // Every screen is below this, so all are drawn again in a new language.
  useLanguage()
  usePaletteKey()
  useShortcuts({ '?': () => setStore({ dialog: 'shortcuts' }) })
  useEffect(() => {
    document.title = name ? `${name} – Skillwalk` : 'Skillwalk'
  }, [name])
  useEffect(() => {
    if (isReady || !startsAtHome) requestIdleCallback(() => void loadWorkbench())
  }, [isReady])

  return (
    <div
      className="app"
      onClickCapture={releaseClicked}
      onDrop={openDropped}
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
    >
      {state?.home.label && (
        <aside className="label" aria-label={say('shell.notice')}>
          {state.home.label}
        </aside>
      )}
      <Suspense>{state?.zip && <ZipNotice {...state.zip} />}</Suspense>
      <Suspense fallback={<Opening />}>
        {state && isUnderWay(state.libraryWalk) && <LibraryWalk run={state.libraryWalk} activity={state.activity} />}
        {state?.libraryWalk?.phase === 'moving' ? null : state?.skill ? (
          <Workbench key={state.skill.folder} state={state} skill={state.skill} />
        ) : state?.library ? (
          <Library library={state.library} />
        ) : state || startsAtHome ? (
          <Home home={state?.home} />
        ) : (
          <Opening />
        )}
      </Suspense>
      {!state?.skill && <LanguageButton isInCorner />}
      <Suspense>{state && <Palette state={state} />}</Suspense>
      <Suspense>
        {dialog === 'language' && <LanguageDialog />}
        {dialog === 'shortcuts' && <ShortcutSheet />}
        {typeof dialog === 'object' && dialog && 'fits' in dialog && <FitsDialog {...dialog} />}
        {typeof dialog === 'object' && dialog && 'selfTestOf' in dialog && <SelfTestDialog {...dialog} />}
      </Suspense>
      {/* An open dialog hides the rest of the page from a screen reader, but for what has this attribute. */}
      <div aria-live="off">
        <Installing />
        <Notices />
        <Outage />
      </div>
    </div>
  )
}
