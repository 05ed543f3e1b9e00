import type { ReactNode } from 'react'
import { eventsOf, firstTurn, type EventOf, type Evidence, type EvidenceEvent } from '../../domain/model/evidence'
import { characterCount, clip } from '../../domain/model/words'
import { counted, seconds } from '../../messages/amounts'
import { words } from '../../messages/say'

const COPIES = { staged: 'this copy', 'other-copy': 'another copy', 'other-skill': 'another skill' }

interface Line {
  readonly tone: string
  readonly text: ReactNode
}

function callLine(call: EventOf<'tool-call'>, evidence: Evidence): Line | null {
  // The load, or its refusal, has a line of its own.
  if (call.isSkillRequest) return null
  const result = eventsOf(evidence, 'tool-result').find(({ id }) => id === call.id)
  const ending =
    result &&
    { ok: 'ok', denied: 'refused', error: result.exitCode ? `exit ${result.exitCode}` : 'failed' }[result.status]
  const text = (
    <details>
      <summary className="mono">
        {clip(call.summary, 120)} {ending && `→\u00a0${ending}`}
      </summary>
      <pre>{result?.output || 'No output.'}</pre>
    </details>
  )
  return { tone: result ? { ok: 'pass', denied: 'warn', error: 'fail' }[result.status] : 'plain', text }
}

function lineOf(event: EvidenceEvent, evidence: Evidence): Line | null {
  switch (event.type) {
    case 'prompt':
      return event.turn > 1 ? { tone: 'accent', text: `Follow-up: ${clip(event.text, 80)}` } : null
    case 'skill-loaded': {
      const loads = eventsOf(firstTurn(evidence), 'skill-loaded')
      const isContested = event === loads[0] && loads.some(({ copy }) => copy === 'other-skill')
      const text = (
        <>
          {event.inferred ? 'Read' : 'Loaded'} <strong>{event.skill}</strong> ({COPIES[event.copy]})
          {isContested && ', which took the prompt'}
        </>
      )
      return { tone: event.copy === 'staged' ? 'pass' : 'warn', text }
    }
    case 'skill-glimpsed':
      return { tone: 'warn', text: 'Saw part of the instructions' }
    case 'skill-denied':
      return { tone: 'warn', text: `Asked for ${event.skill}, and did not get it` }
    case 'tool-call':
      return callLine(event, evidence)
    case 'permission-asked':
      return { tone: 'warn', text: `Asked you about ${event.tool}` }
    case 'api-retried':
      return { tone: 'warn', text: 'The model’s API failed, and the agent asked again' }
    case 'left-workspace':
      return { tone: 'fail', text: `Touched the ${event.folder} folder` }
    case 'reply':
      return { tone: 'plain', text: `Replied, ${counted(characterCount(event.text), 'character')}` }
    case 'turn-ended':
      return event.failure && event.turn > 1 ? { tone: 'warn', text: words(event.failure.message) } : null
    default:
      return null
  }
}

export function Timeline({ evidence }: { readonly evidence: Evidence }): ReactNode {
  return (
    <ol className="timeline" aria-label="Evidence">
      {evidence.map((event, index) => {
        const line = lineOf(event, evidence)
        return (
          line && (
            <li key={index}>
              <span className="muted">{seconds(event.at)}</span>
              <span className={`dot ${line.tone}`} />
              <div className="grow">{line.text}</div>
            </li>
          )
        )
      })}
    </ol>
  )
}
