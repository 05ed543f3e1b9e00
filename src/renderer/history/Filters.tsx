import { useEffect, useState, type ReactNode } from 'react'
import { AGENT_NAMES } from '../../domain/model/agent'
import { revisionLabel } from '../../domain/model/skill'
import type { RunListing } from '../../domain/results/listing'

const TYPING_MS = 250

/** The values that a run has for each filter. */
const FACETS: Record<string, (run: RunListing) => string[]> = {
  kind: ({ kind, isCandidate, isImported, summary, verdicts }) => [
    isCandidate ? 'Candidates' : kind === 'sampling' ? 'Samplings' : 'Walkthroughs',
    ...(isImported ? ['Imported'] : []),
    ...((summary?.statuses ?? verdicts)?.fail ? ['With failures'] : []),
  ],
  agent: ({ agents }) => agents.map((agent) => AGENT_NAMES[agent]),
  revision: ({ revision }) => [revisionLabel(revision)],
}

export type Chosen = Readonly<Record<string, string>>

export function filtered(runs: readonly RunListing[], chosen: Chosen): RunListing[] {
  return runs.filter((run) =>
    Object.entries(chosen).every(([name, value]) => !value || FACETS[name]?.(run).includes(value)),
  )
}

interface Props {
  readonly runs: readonly RunListing[]
  readonly chosen: Chosen
  readonly onChoose: (chosen: Chosen) => void
  readonly onSearch: (text: string) => void
}

export function Filters({ runs, chosen, onChoose, onSearch }: Props): ReactNode {
  const [text, setText] = useState('')
  useEffect(() => {
    const timer = setTimeout(() => onSearch(text.trim()), TYPING_MS)
    return () => clearTimeout(timer)
  }, [text, onSearch])
  return (
    <div className="row filters">
      <input
        type="search"
        className="field"
        aria-label="Search"
        placeholder="Search prompts, replies and notes"
        maxLength={200}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {Object.entries(FACETS).map(([name, valuesOf]) => (
        <select
          key={name}
          className="field"
          aria-label={name}
          value={chosen[name] ?? ''}
          onChange={({ target }) => onChoose({ ...chosen, [name]: target.value })}
        >
          <option value="">Any {name}</option>
          {/* The chosen one stays when its last run is deleted, or the filter would hold unseen. */}
          {[...new Set([...runs.flatMap(valuesOf), chosen[name] || []].flat())].map((value) => (
            <option key={value}>{value}</option>
          ))}
        </select>
      ))}
    </div>
  )
}
