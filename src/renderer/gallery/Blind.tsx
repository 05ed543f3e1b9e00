import { useState, type ReactNode } from 'react'
import { contestOf, findingOf } from '../../domain/results/blind'
import { byOrigin, type Gallery } from '../../domain/results/gallery'
import { counted } from '../../messages/amounts'
import { findingText, originLabel } from '../../messages/gallery'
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
        {round.undo && <Undo onUndo={round.undo} />}
        <Button onClick={closeDialog}>Close</Button>
        {open.length > 0 && (
          <Button className="primary" autoFocus onClick={() => round.start(open)}>
            Compare {counted(open.length, 'pair')}
          </Button>
        )}
      </div>
    </Dialog>
  )
}
