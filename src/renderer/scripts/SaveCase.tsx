import { useState, type FormEvent, type ReactNode } from 'react'
import type { ScriptCheck, ScriptInput } from '../../domain/model/script-case'
import { phrase } from '../../messages/phrase'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { engine } from '../connection'
import { act, showDone } from '../store'
import { CheckText, Expectations } from './Expectations'

const TICKED_OF_A_KIND = 3

interface Props {
  readonly input: ScriptInput
  readonly exitCode: number
  readonly offers: readonly ScriptCheck[]
}

export function SaveCase({ input, exitCode, offers }: Props): ReactNode {
  const [ticked, setTicked] = useState(() =>
    offers.filter((offer) => offers.filter(({ kind }) => kind === offer.kind).indexOf(offer) < TICKED_OF_A_KIND),
  )
  const [own, setOwn] = useState<readonly ScriptCheck[]>([])
  const [name, setName] = useState('')
  const [file, setFile] = useState<string | null>(null)

  function save(event: FormEvent): void {
    event.preventDefault()
    const checks = [...offers.filter((offer) => ticked.includes(offer)), ...own]
    void act(async () => {
      const saved = await engine.saveScriptCase({ ...input, name: name.trim(), exitCode, checks })
      setFile(saved)
      if (saved) showDone(phrase('scripts-screen.saved', { file: saved }))
    })
  }
  if (file) return <p className="item muted">{say('scripts-screen.saved-case', { file })}</p>
  return (
    <form className="item stack script-case" onSubmit={save}>
      <fieldset className="stack">
        <legend className="caption">{say('scripts-screen.offers', { exitCode })}</legend>
        {offers.length === 0 && <p className="muted">{say('scripts-screen.no-offers')}</p>}
        {offers.map((offer, index) => (
          <label key={index} className="row top toggle">
            <input
              type="checkbox"
              checked={ticked.includes(offer)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, offer] : ticked.filter((each) => each !== offer))
              }
            />
            <span className="grow">
              <CheckText {...offer} />
            </span>
          </label>
        ))}
      </fieldset>
      <Expectations checks={own} onChange={setOwn} />
      <div className="row">
        <input
          className="field"
          aria-label={say('common.name')}
          placeholder={say('scripts-screen.name-hint')}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit">{say('scripts-screen.save-case')}</Button>
      </div>
      <p className="muted">{say('scripts-screen.save-hint')}</p>
    </form>
  )
}
