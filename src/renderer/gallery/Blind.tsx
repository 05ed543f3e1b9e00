import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import { contestOf, findingOf, shuffled, type Pair } from '../../domain/results/blind'
import { byOrigin, type Gallery } from '../../domain/results/gallery'
import { counted } from '../../messages/amounts'
import { findingText, originLabel } from '../../messages/gallery'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { closeDialog, Dialog, Modal } from '../common/Dialog'
import { Toggle } from '../common/fields'
import { anticipate, refresh } from '../common/use-answer'
import { engine } from '../connection'
import { act, useStore } from '../store'
import { Result } from './Card'

const CHOICES = [
  { key: '1', label: 'Left is better', winner: 0 },
  { key: '0', label: 'No difference', winner: null },
  { key: '2', label: 'Right is better', winner: 1 },
] as const

/** Nothing here says where a sample came from, nor how it was scored. */
function Duel({ pairs, onEnd }: { readonly pairs: readonly Pair[]; readonly onEnd: () => void }): ReactNode {
  const [at, setAt] = useState(0)
  const isBusy = useStore((store) => store.busy > 0)
  const pair = pairs[at]
  const end = (): void => (refresh('readGallery'), onEnd())
  async function choose([left, right]: Pair, winner: 0 | 1 | null): Promise<void> {
    const preference = {
      left: left.id,
      right: right.id,
      winner: winner === null ? null : ([left.id, right.id][winner] ?? null),
    }
    if (isBusy || !(await act(() => engine.prefer(preference)))) return
    anticipate<Gallery>(['readGallery'], (gallery) => ({
      ...gallery,
      preferences: [
        ...gallery.preferences.filter((each) => each.left !== left.id || each.right !== right.id),
        preference,
      ],
    }))
    if (at + 1 < pairs.length) setAt(at + 1)
    else end()
  }
  const onKey = useEffectEvent(({ key, repeat, ctrlKey, metaKey }: KeyboardEvent) => {
    const choice = CHOICES.find((each) => each.key === key)
    if (pair && choice && !repeat && !ctrlKey && !metaKey) void choose(pair, choice.winner)
  })
  // On the window, since choosing a file leaves the focus outside the dialog.
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    window.addEventListener('keydown', listener)
    return () => window.removeEventListener('keydown', listener)
  }, [])
  if (!pair) return null
  return (
    <Modal
      className="duel"
      onEscapeKeyDown={(event) => (event.preventDefault(), end())}
      onInteractOutside={(event) => event.preventDefault()}
    >
      <header className="row">
        <Radix.Title className="ellipsis grow">{pair[0].prompt}</Radix.Title>
        <span className="muted" role="status">
          Pair {at + 1} of {pairs.length}
        </span>
        <Button className="quiet small" aria-label="Stop, and see the result" onClick={end}>
          <X />
        </Button>
      </header>
      <div className="sides">
        {pair.map(({ id }, index) => (
          <article key={id} className="exhibit" aria-label={index ? 'Right' : 'Left'}>
            <Result id={id} isSmall={false} />
          </article>
        ))}
      </div>
      <footer className="row">
        {CHOICES.map(({ key, label, winner }) => (
          <Button key={key} shortcut={key} onClick={() => void choose(pair, winner)}>
            {label}
          </Button>
        ))}
      </footer>
    </Modal>
  )
}

interface Props {
  readonly gallery: Gallery
  /** The case and the group on screen. */
  readonly caseId: string
  readonly origin: string
}

export function Blind({ gallery, caseId, origin: shown }: Props): ReactNode {
  const [isOfAll, setOfAll] = useState(false)
  const [keys, setKeys] = useState<readonly string[]>([shown])
  const [pairs, setPairs] = useState<readonly Pair[] | null>(null)
  if (pairs) return <Duel pairs={pairs} onEnd={() => setPairs(null)} />
  const exhibits = gallery.exhibits.filter((each) => each.scoreCounts && (isOfAll || each.caseId === caseId))
  const origins = [...byOrigin(exhibits)].flatMap(([key, [newest]]) =>
    newest ? [{ key, label: originLabel(newest) }] : [],
  )
  const picked = keys.flatMap((key) => origins.filter((each) => each.key === key))
  const usual = [...new Set([...picked, ...origins])].slice(0, 2)
  const chosen = picked.length === 2 ? picked : origins.filter((each) => usual.includes(each))
  const [first, second] = chosen
  const title = `Compare blind: ${isOfAll ? 'all cases' : 'this case'}`
  const scope = (
    <Toggle label="All cases." about="Pairs and results then cover every case." value={isOfAll} onChange={setOfAll} />
  )
  if (!first || !second) {
    return (
      <Dialog title={title}>
        <p className="muted">
          This needs samples of two kinds. Edit the skill and sample again, sample with another agent, model or set-up,
          or sample without the skill.
        </p>
        {scope}
        <Button className="push" onClick={closeDialog}>
          Close
        </Button>
      </Dialog>
    )
  }
  const contest = contestOf(exhibits, gallery.preferences, first.key, second.key)
  const { wins, ties, losses, open } = contest
  return (
    <Dialog title={title}>
      <p className="muted">
        You see two results of one prompt at a time, in a shuffled order. Which is which stays hidden until you have
        finished.
      </p>
      {chosen.map(({ key }, index) => (
        <label key={index} className="stack labelled">
          <span className="caption">{index ? 'Against' : 'Compare'}</span>
          <select
            className="field"
            value={key}
            onChange={({ target }) => setKeys([first.key, second.key].with(index, target.value))}
          >
            {origins.map((origin) => (
              <option key={origin.key} value={origin.key}>
                {origin.label}
              </option>
            ))}
          </select>
        </label>
      ))}
      {scope}
      {wins + ties + losses > 0 && (
        <section className="stack" aria-label="Result">
          <dl className="figures tally">
            {Object.entries({ Wins: wins, Ties: ties, Losses: losses }).map(([name, count]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd className="figure">{count}</dd>
              </div>
            ))}
          </dl>
          <Callout
            tone={findingOf(contest.overCases ?? contest) === 'clear' ? 'accent' : 'warn'}
            problem={{
              message: findingText(contest, first.label, second.label),
              remedy: `Wins are for ${first.label}, ${isOfAll ? 'over all cases' : 'on this case'}.`,
            }}
          />
        </section>
      )}
      <div className="row">
        <p className="muted grow">
          {open.length === 0 &&
            (first.key === second.key ? 'Choose two that differ.' : 'For more pairs, sample the same case on both.')}
        </p>
        <Button onClick={closeDialog}>Close</Button>
        {open.length > 0 && (
          <Button className="primary" autoFocus onClick={() => setPairs(shuffled(open, Math.random))}>
            Compare {counted(open.length, 'pair')}
          </Button>
        )}
      </div>
    </Dialog>
  )
}
