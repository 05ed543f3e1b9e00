import './home.css'
import { Folder, FolderOpen, Sparkles, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Home as HomeState } from '../../domain/contract'
import { say, words } from '../../messages/say'
import { Button } from '../common/Button'
import { LineForm } from '../common/LineForm'
import { desktop, engine } from '../connection'
import { act } from '../store'
import { Agents } from './Agents'
import { chooseFolder, chooseZip, openFolder } from './open-folder'
import { Waiting } from './Waiting'

function Recent({ recent }: Pick<HomeState, 'recent'>): ReactNode {
  return (
    <section className="stack">
      <h2>{say('home.recent')}</h2>
      <ul className="card">
        {recent.map(({ folder, name, unfinished }) => (
          <li key={folder} className="recent">
            <button className="item row" onClick={() => void openFolder(folder)}>
              <Folder className="muted" />
              <strong>{words(name)}</strong>
              <span className="muted ellipsis grow">{folder}</span>
              {unfinished && <span className="chip accent">{say('home.resume')}</span>}
            </button>
            <Button
              className="quiet small muted"
              aria-label={say('home.forget', { name })}
              title={say('home.forget.hint')}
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
        <h2>{say('home.examples')}</h2>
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
            <p className="muted">{say('home.lead')}</p>
          </div>
        </header>
        <section className="empty stack" aria-label={say('home.open-skill')}>
          <FolderOpen className="muted" />
          <strong>{desktop ? say('home.drop') : say('home.open-folder')}</strong>
          <p className="muted">{say('home.open.hint')}</p>
          <div className="row ways">
            {desktop && (
              <Button className="primary" onClick={() => void chooseFolder()}>
                {say('palette.choose-folder')}
              </Button>
            )}
            {desktop && <Button onClick={() => void chooseZip()}>{say('zip.choose')}</Button>}
            <LineForm
              label={say('home.path')}
              action={say('palette.open')}
              autoFocus={!desktop}
              onSubmit={openFolder}
            />
          </div>
        </section>
        {home ? <Known home={home} /> : <Waiting />}
      </div>
    </main>
  )
}
