import { useState, type ReactNode } from 'react'
import { contestOf, findingOf } from '../../domain/results/blind'
import { byOrigin, type Gallery } from '../../domain/results/gallery'
import { findingText, originLabel } from '../../messages/gallery'
import { say } from '../../messages/say'
import { Button } from '../common/Button'
import { Callout } from '../common/Callout'
import { closeDialog, Dialog } from '../common/Dialog'
import { Toggle } from '../common/fields'
import { Duel, Undo } from './Duel'
import { useRound } from './use-round'

interface Props {
  readonly gallery: Gallery
  /** The case and the group on screen. */
  readonly caseId: string
  readonly origin: string
}

export function Blind({ gallery, caseId, origin: shown }: Props): ReactNode {
  const [isOfAll, setOfAll] = useState(false)
  const [keys, setKeys] = useState<readonly string[]>([shown])
  const round = useRound()
  const { pair, pairs, decided } = round
  if (pair)
    return (
      <Duel
        pair={pair}
        number={decided + 1}
        count={pairs.length}
        onChoose={round.choose}
        onUndo={round.undo}
        onStop={round.stop}
      />
    )
  const exhibits = gallery.exhibits.filter((each) => each.scoreCounts && (isOfAll || each.caseId === caseId))
  const origins = [...byOrigin(exhibits)].flatMap(([key, [newest]]) =>
    newest ? [{ key, label: originLabel(newest) }] : [],
  )
  const picked = keys.flatMap((key) => origins.filter((each) => each.key === key))
  const usual = [...new Set([...picked, ...origins])].slice(0, 2)
  const chosen = picked.length === 2 ? picked : origins.filter((each) => usual.includes(each))
  const [first, second] = chosen
  const title = say(isOfAll ? 'gallery-screen.blind.title-all' : 'gallery-screen.blind.title')
  const scope = (
    <Toggle
      label={say('gallery-screen.blind.all')}
      about={say('gallery-screen.blind.all-about')}
      value={isOfAll}
      onChange={setOfAll}
    />
  )
  if (!first || !second) {
    return (
      <Dialog title={title}>
        <p className="muted">{say('gallery-screen.blind.needs-two')}</p>
        {scope}
        <Button className="push" onClick={closeDialog}>
          {say('common.close')}
        </Button>
      </Dialog>
    )
  }
  const contest = contestOf(exhibits, gallery.preferences, first.key, second.key)
  const { wins, ties, losses, open } = contest
  return (
    <Dialog title={title}>
      <p className="muted">{say('gallery-screen.blind.about')}</p>
      {chosen.map(({ key }, index) => (
        <label key={index} className="stack labelled">
          <span className="caption">
            {index ? say('gallery-screen.blind.second') : say('gallery-screen.blind.first')}
          </span>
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
        <section className="stack" aria-label={say('gallery-screen.blind.result')}>
          <dl className="figures tally">
            {(['wins', 'ties', 'losses'] as const).map((name) => (
              <div key={name}>
                <dt>{say(`gallery-screen.blind.count.${name}`)}</dt>
                <dd className="figure">{contest[name]}</dd>
              </div>
            ))}
          </dl>
          <Callout
            tone={findingOf(contest.overCases ?? contest) === 'clear' ? 'accent' : 'warn'}
            problem={{
              message: findingText(contest, first.label, second.label),
              remedy: say('gallery-screen.blind.wins-for', { name: first.label, isOfAll }),
            }}
          />
        </section>
      )}
      <div className="row">
        <p className="muted grow">
          {open.length === 0 &&
            (first.key === second.key ? say('gallery-screen.blind.same') : say('gallery-screen.blind.no-pairs'))}
        </p>
        {round.undo && <Undo onUndo={round.undo} />}
        <Button onClick={closeDialog}>{say('common.close')}</Button>
        {open.length > 0 && (
          <Button className="primary" autoFocus onClick={() => round.start(open)}>
            {say('gallery-screen.blind.start', { count: open.length })}
          </Button>
        )}
      </div>
    </Dialog>
  )
}
