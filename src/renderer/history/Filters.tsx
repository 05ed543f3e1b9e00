import { useEffect, useState, type ReactNode } from 'react'
import { revisionLabel } from '../../domain/model/skill'
import type { RunListing } from '../../domain/results/listing'
import { agentLabel } from '../../messages/agent'
import { say } from '../../messages/say'

const TYPING_MS = 250

const NAMES = ['kind', 'agent', 'version'] as const
type Facet = (typeof NAMES)[number]
type Kind = 'candidate' | 'routing' | RunListing['kind'] | 'imported' | 'failed'

/** The values that a run has for each filter. */
const FACETS: Record<Facet, (run: RunListing) => string[]> = {
  kind: ({ kind, isCandidate, isRouting, isImported, summary, verdicts }): Kind[] => [
    isCandidate ? 'candidate' : isRouting ? 'routing' : kind,
    ...(isImported ? (['imported'] as const) : []),
    ...((summary?.statuses ?? verdicts)?.fail ? (['failed'] as const) : []),
  ],
  agent: ({ agents }) => agents.map((agent) => agentLabel(agent)),
  version: ({ revision }) => [revisionLabel(revision)],
}

export type Chosen = Readonly<Partial<Record<Facet, string>>>

export function filtered(runs: readonly RunListing[], chosen: Chosen): RunListing[] {
  return runs.filter((run) => NAMES.every((name) => !chosen[name] || FACETS[name](run).includes(chosen[name])))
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
        aria-label={say('history.search')}
        placeholder={say('history.search.hint')}
        maxLength={200}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {NAMES.map((name) => (
        <select
          key={name}
          className="field"
          aria-label={say(`history.filter.${name}`)}
          value={chosen[name] ?? ''}
          onChange={({ target }) => onChoose({ ...chosen, [name]: target.value })}
        >
          <option value="">{say(`history.filter.${name}.any`)}</option>
          {/* Keep the chosen value when its last run is deleted, or the filter would be invisible. */}
          {[...new Set([...runs.flatMap(FACETS[name]), chosen[name] || []].flat())].map((value) => (
            <option key={value} value={value}>
              {name === 'kind' ? say(`history.kinds.${value as Kind}`) : value}
            </option>
          ))}
        </select>
      ))}
    </div>
  )
}
