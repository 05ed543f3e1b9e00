// Not translated: all of this is part of a prompt for a model.
import { conversationOf } from '../../domain/judge/conversation'
import { hindranceIn } from '../../domain/judge/expectations/hindrance'
import { leftOut } from '../../domain/model/deliverables'
import { eventsOf, type Evidence } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import type { Attempt } from '../../domain/model/run'
import { clip } from '../../domain/model/words'
import { madeFiles, textOf } from '../gallery/documents'
import type { Db } from '../store/database'
import { listDeliverables } from '../store/output'

export const PARTS = ['replies', 'steps', 'files'] as const
export type Part = (typeof PARTS)[number]

export interface Passage {
  /** The user's messages are shown, and prove nothing about the agent. */
  readonly part: Part | 'user'
  readonly label: string
  readonly text: string
}

/** What a judge sees of one attempt. Nothing in it says which version, agent or model made it. */
export interface Material {
  readonly passages: readonly Passage[]
  /** The parts that it does not see whole. */
  readonly cut: readonly Part[]
  /** The machine kept the agent from some of its work. */
  readonly isHindered: boolean
}

function passagesOf(events: Evidence): Passage[] {
  // The skill's own instructions are no proof that they were followed.
  const requests = new Set(eventsOf(events, 'tool-call').flatMap((each) => (each.isSkillRequest ? each.id : [])))
  return events.flatMap((event): Passage | [] => {
    if (event.type === 'prompt') return { part: 'user', label: 'message', text: event.text }
    if (event.type === 'reply') return { part: 'replies', label: 'the agent says', text: event.text }
    if (event.type === 'skill-loaded') return { part: 'steps', label: 'skill', text: `Loaded ${event.skill}` }
    if (event.type === 'tool-call' && !requests.has(event.id))
      return { part: 'steps', label: `call to ${event.tool}`, text: event.command ?? event.summary }
    if (event.type === 'tool-result' && !requests.has(event.id))
      return { part: 'steps', label: `result (${event.status})`, text: event.output }
    return []
  })
}

/** The length to which the longest texts must be cut, so that all fit. Short ones stay whole. */
function fairLength(passages: readonly Passage[]): number {
  const lengths = passages.map(({ text }) => text.length).sort((a, b) => a - b)
  let room: number = LIMITS.judgedCharacters
  for (const [index, length] of lengths.entries()) {
    const share = Math.floor(room / (lengths.length - index))
    if (length > share) return share
    room -= length
  }
  return Infinity
}

export function materialOf(db: Db, { id, case: snapshot, evidence }: Attempt): Material {
  const { events, flaw } = conversationOf(snapshot, evidence)
  const cut = new Set<Passage['part']>(flaw ? ['replies'] : [])
  const told = passagesOf(events)
  if (told.some(({ part, text }) => part === 'steps' && text.length > LIMITS.toolTextCharacters)) cut.add('steps')

  // After a tester's own follow-up, the files are no longer what the case led to.
  const hasGoneOn = eventsOf(evidence, 'prompt').length > eventsOf(events, 'prompt').length
  const kept = hasGoneOn ? [] : listDeliverables(db, id)
  if (hasGoneOn || leftOut(kept).some(({ code }) => code !== 'deleted' && code !== 'packages')) cut.add('files')
  const files = madeFiles(kept).map((file): Passage => {
    const text = textOf(db, file)
    if (text === null) cut.add('files')
    return {
      part: 'files',
      label: `${file.kind}${text === null ? ', not text' : ''}`,
      text: `${file.path}\n${text ?? ''}`,
    }
  })
  const deleted = kept.flatMap(({ kind, path }): Passage | [] =>
    kind === 'deleted' ? { part: 'files', label: kind, text: path } : [],
  )

  const seen = new Map<Passage['part'], number>()
  const shown = [...told, ...files, ...deleted].filter(({ part }) => {
    const count = (seen.get(part) ?? 0) + 1
    seen.set(part, count)
    if (count > LIMITS.judgedPassages) cut.add(part)
    return count <= LIMITS.judgedPassages
  })
  const length = fairLength(shown)
  for (const { part, text } of shown) if (text.length > length) cut.add(part)
  return {
    passages: shown.map((each) => ({ ...each, text: clip(each.text, length) })),
    cut: PARTS.filter((part) => cut.has(part)),
    isHindered: hindranceIn(events) !== null,
  }
}
