import './home.css'
import { Folder, FolderOpen, Sparkles, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Home as HomeState } from '../../domain/contract'
import { words } from '../../messages/say'
import { Button } from '../common/Button'
import { LineForm } from '../common/LineForm'
import { desktop, engine } from '../connection'
import { act } from '../store'
import { Agents } from './Agents'
import { chooseFolder, openFolder } from './open-folder'
import { Waiting } from './Waiting'

function Recent({ recent }: Pick<HomeState, 'recent'>): ReactNode {
  return (
    <section className="stack">
      <h2>Recent</h2>
      <ul className="card">
        {recent.map(({ folder, name, unfinished }) => (
          <li key={folder} className="recent">
            <button className="item row" onClick={() => void openFolder(folder)}>
              <Folder className="muted" />
              <strong>{words(name)}</strong>
              <span className="muted ellipsis grow">{folder}</span>
              {unfinished && <span className="chip accent">Resume walkthrough</span>}
            </button>
            <Button
              className="quiet small muted"
              aria-label={`Forget ${words(name)}`}
              title="Forget this folder and its trust. Its runs stay."
              onClick={() => void act(() => engine.forgetFolder(folder))}
            >
              <X />
            </Button>
          </li>
        ))}
      </ul>
    </section>
  )
}

function Known({ home }: { readonly home: HomeState }): ReactNode {
  return (
    <>
      {home.recent.length > 0 && <Recent recent={home.recent} />}
      <section className="stack">
        <h2>Examples</h2>
        <div className="examples">
          {home.examples.map(({ name, description }) => (
            <div key={name} className="card">
              <button className="item stack" onClick={() => void act(() => engine.openExample(name))}>
                <strong className="row">
                  <Sparkles className="toned accent" />
                  {name}
                </strong>
                <span className="muted">{description}</span>
              </button>
            </div>
          ))}
        </div>
      </section>
      <Agents />
    </>
  )
}

/** It can be used before the engine has answered, when `home` is undefined. */
export function Home({ home }: { readonly home: HomeState | undefined }): ReactNode {
  return (
    <main className="page home">
      <div>
        <header className="row">
          <img src="/icon.svg" alt="" width={44} height={44} />
          <div>
            <h1>Skillwalk</h1>
            <p className="muted">Walk a skill through its cases beside a live agent, before you release it.</p>
          </div>
        </header>
        <section className="empty stack" aria-label="Open a skill">
          <FolderOpen className="muted" />
          <strong>{desktop ? 'Drop a skill folder here' : 'Open a skill folder'}</strong>
          <p className="muted">A folder with a SKILL.md, or a library of them. Opening one runs nothing in it.</p>
          <div className="row ways">
            {desktop && (
              <Button className="primary" onClick={() => void chooseFolder()}>
                Choose a folder…
              </Button>
            )}
            <LineForm label="Path of a skill folder" action="Open" autoFocus={!desktop} onSubmit={openFolder} />
          </div>
        </section>
        {home ? <Known home={home} /> : <Waiting />}
      </div>
    </main>
  )
}
