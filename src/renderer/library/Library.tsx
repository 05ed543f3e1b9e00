import './library.css'
import '../shell/attention'
import { LoaderCircle } from 'lucide-react'
import type { ComponentType, ReactNode } from 'react'
import type { Library as LibraryState } from '../../domain/model/library'
import { say } from '../../messages/say'
import { Routing } from '../routing/Routing'
import { Board } from './Board'
import { HomeButton } from './HomeButton'
import { useView } from './view'

interface Props {
  readonly library: LibraryState
}

/** Each fills the space under the top bar. */
const TABS = { skills: Board, routing: Routing } satisfies Record<string, ComponentType<Props>>
const TAB_IDS = Object.keys(TABS) as (keyof typeof TABS)[]

function statusOf({ rows }: LibraryState): string {
  const done = rows.filter(({ isCurrent }) => isCurrent).length
  const broken = rows.filter(({ checked }) => checked?.counts.error).length
  return done < rows.length
    ? say('library-screen.checking', { done, count: rows.length })
    : say('library-screen.checked', { count: rows.length, broken })
}

export default function Library({ library }: Props): ReactNode {
  const { folder, isChecking } = library
  const [view, change] = useView(folder)
  const tab = TAB_IDS.find((each) => each === view.tab) ?? 'skills'
  const Tab = TABS[tab]
  return (
    <main className="library">
      <header className="top-bar">
        <HomeButton />
        <h1 className="ellipsis" title={folder}>
          {folder.split(/[/\\]/).at(-1)}
        </h1>
        {TAB_IDS.length > 1 && (
          <nav aria-label={say('shell.screens')}>
            {TAB_IDS.map((each) => (
              <button key={each} aria-current={each === tab ? 'page' : undefined} onClick={() => change({ tab: each })}>
                {say(`board.tab.${each}`)}
              </button>
            ))}
          </nav>
        )}
        <p className="row muted push" role="status">
          {isChecking && <LoaderCircle className="spin" />}
          {statusOf(library)}
        </p>
      </header>
      <Tab library={library} />
    </main>
  )
}
