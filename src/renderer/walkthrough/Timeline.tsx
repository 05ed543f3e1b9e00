import type { ReactNode } from 'react'
import { isSimulated } from '../../domain/judge/conversation'
import { isQuestionTool } from '../../domain/model/dialogue'
import { eventsOf, firstTurn, type EventOf, type Evidence, type EvidenceEvent } from '../../domain/model/evidence'
import { isUnanswered } from '../../domain/model/mocks'
import { characterCount, clip } from '../../domain/model/words'
import { seconds } from '../../messages/amounts'
import { dialogueLines } from '../../messages/dialogue'
import { mockSourceText, mockStepText } from '../../messages/mock'
import { say, words } from '../../messages/say'
import { Said } from '../common/Said'

interface Line {
  readonly tone: string
  readonly text: ReactNode
}

function callLine(call: EventOf<'tool-call'>, evidence: Evidence): Line | null {
  // The load, or its refusal, has a line of its own.
  if (call.isSkillRequest) return null
  // So has a question that was answered.
  if (eventsOf(evidence, 'question-answered').some(({ id }) => id === call.id)) return null
  const result = eventsOf(evidence, 'tool-result').find(({ id }) => id === call.id)
  const ending =
    result &&
    say(`walk.call.${result.status === 'error' && result.exitCode ? 'exit' : result.status}`, { code: result.exitCode })
  const text = (
    <details>
      <summary className="mono">
        {clip(call.summary, 120)} {ending && `→\u00a0${ending}`}
      </summary>
      <pre>{result?.output || say('walk.call.no-output')}</pre>
    </details>
  )
  return { tone: result ? { ok: 'pass', denied: 'warn', error: 'fail' }[result.status] : 'plain', text }
}

function lineOf(event: EvidenceEvent, evidence: Evidence): Line | null {
  switch (event.type) {
    case 'prompt':
      if (isSimulated(event.turn, evidence))
        return { tone: 'accent', text: say('dialogue.user-said.line', { text: clip(event.text, 300) }) }
      return event.turn > 1 ? { tone: 'accent', text: say('walk.follow-up', { text: clip(event.text, 80) }) } : null
    case 'skill-loaded': {
      const loads = eventsOf(firstTurn(evidence), 'skill-loaded')
      const isContested = event === loads[0] && loads.some(({ copy }) => copy === 'other-skill')
      const values = { skill: <strong>{event.skill}</strong>, copy: say(`walk.copy.${event.copy}`), isContested }
      const text = <Said code={event.inferred ? 'walk.event.read' : 'walk.event.loaded'} values={values} />
      return { tone: event.copy === 'staged' ? 'pass' : 'warn', text }
    }
    case 'skill-glimpsed':
      return { tone: 'warn', text: say('walk.event.glimpsed') }
    case 'skill-denied':
      return { tone: 'warn', text: say('walk.event.denied', { skill: event.skill }) }
    case 'tool-call':
      return callLine(event, evidence)
    case 'mock-called': {
      const text = (
        <details open={isUnanswered(event)}>
          <summary>{mockStepText({ ...event, input: clip(event.input, 60) })}</summary>
          {event.input && <pre>{event.input}</pre>}
          <p className="muted">{mockSourceText(event)}</p>
        </details>
      )
      return { tone: event.answer === 'ok' ? 'plain' : 'warn', text }
    }
    case 'permission-asked':
      return isQuestionTool(event.tool) ? null : { tone: 'warn', text: say('walk.event.asked', { tool: event.tool }) }
    case 'question-asked':
    case 'user-decided': {
      const lines = dialogueLines(event, evidence).map((line, index) => <p key={index}>{line}</p>)
      return lines.length > 0 ? { tone: 'accent', text: lines } : null
    }
    case 'api-retried':
      return { tone: 'warn', text: say('walk.event.retried') }
    case 'left-workspace':
      return { tone: 'fail', text: say('walk.event.left', { folder: event.folder }) }
    case 'reply':
      return { tone: 'plain', text: say('walk.event.replied', { count: characterCount(event.text) }) }
    case 'turn-ended':
      return event.failure && event.turn > 1 ? { tone: 'warn', text: words(event.failure.message) } : null
    default:
      return null
  }
}

export function Timeline({ evidence }: { readonly evidence: Evidence }): ReactNode {
  return (
    <ol className="timeline" aria-label={say('walk.evidence')}>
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
