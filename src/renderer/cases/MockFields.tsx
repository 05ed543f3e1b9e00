import type { ReactNode } from 'react'
import { COMMANDS_FOLDER, type CaseMocks } from '../../domain/model/mocks'
import { say } from '../../messages/say'
import { TextField } from '../common/fields'
import { engine } from '../connection'
import { act } from '../store'

interface Props {
  readonly saved: CaseMocks
  readonly path: string
  readonly onChange: (path: string) => void
}

/** A case's own folder of mocks, and all that it mocks. Each name opens its file. */
export function MockFields({ saved, path, onChange }: Props): ReactNode {
  const fileOf = (name: string): string | undefined =>
    saved.files.find((file) => [`${name}.md`, `${COMMANDS_FOLDER}/${name}.md`].includes(file.name))?.from
  return (
    <section className="stack" aria-label={say('mock.field')}>
      <h2>{say('mock.field')}</h2>
      {saved.names.length > 0 && (
        <div className="row wrap">
          {saved.names.map((name) => {
            const file = fileOf(name)
            return (
              <button
                key={name}
                className="link mono"
                title={file}
                disabled={!file}
                onClick={() => file && void act(() => engine.openInEditor(file, 1))}
              >
                {name}
              </button>
            )
          })}
        </div>
      )}
      <div className="row">
        <TextField
          label={say('mock.field.own')}
          placeholder={say('mock.field.hint')}
          value={path}
          onChange={onChange}
        />
      </div>
    </section>
  )
}
