// Not translated: all of this is part of a prompt for a model.
import { conversationOf } from '../../domain/judge/conversation'
import { hindranceIn } from '../../domain/judge/expectations/hindrance'
import { leftOut, type Deliverable } from '../../domain/model/deliverables'
import { documentKindOf } from '../../domain/model/document'
import { eventsOf, exchangesOf, type Evidence, type EvidenceEvent } from '../../domain/model/evidence'
import { LIMITS } from '../../domain/model/limits'
import type { Attempt } from '../../domain/model/run'
import { clip } from '../../domain/model/words'
import { openDocument } from '../documents'
import { madeFiles, textOf } from '../gallery/documents'
import type { Db } from '../store/database'
import { maskOf } from '../store/masking'
import { listDeliverables } from '../store/output'
import { loadBlob } from '../store/revisions'

export const PARTS = ['replies', 'steps', 'files'] as const
export type Part = (typeof PARTS)[number]

export interface Passage {
  /** The user's messages are shown, and prove nothing about the agent. */
  readonly part: Part | 'user'
  readonly label: string
  readonly text: string
  /** Only where a checklist item is about one turn. Files are as the last turn left them. */
  readonly turn?: number
}

/** One item of a checklist. */
export interface Item {
  readonly text: string
  readonly turn?: number | undefined
}

/** What a judge sees of one attempt. Nothing in it says which version, agent or model made it. */
export interface Material {
  readonly passages: readonly Passage[]
  /** The parts that it does not see whole. */
  readonly cut: readonly Part[]
  /** The machine kept the agent from some of its work. */
  readonly isHindered: boolean
}

function passagesOf(events: Evidence, hasTurns: boolean): Passage[] {
  // The skill's own instructions are no proof that they were followed.
  const requests = new Set(eventsOf(events, 'tool-call').flatMap((each) => (each.isSkillRequest ? each.id : [])))
  const of = (event: EvidenceEvent): Passage | Passage[] => {
    if (event.type === 'prompt') return { part: 'user', label: 'message', text: event.text }
    if (event.type === 'reply') return { part: 'replies', label: 'the agent says', text: event.text }
    if (event.type === 'skill-loaded') return { part: 'steps', label: 'skill', text: `Loaded ${event.skill}` }
    if (event.type === 'tool-call' && !requests.has(event.id))
      return { part: 'steps', label: `call to ${event.tool}`, text: event.command ?? event.summary }
    if (event.type === 'tool-result' && !requests.has(event.id))
      return { part: 'steps', label: `result (${event.status})`, text: event.output }
    // A call's summary leaves out most of its arguments.
    if (event.type === 'mock-called') return { part: 'steps', label: `${event.name} receives`, text: event.input }
    return exchangesOf(event, events).flatMap(({ question, answer }): Passage[] => [
      { part: 'replies', label: 'the agent asks', text: [question.text, ...question.options].join('\n- ') },
      ...(answer === null ? [] : [{ part: 'user', label: 'answer', text: answer } as const]),
    ])
  }
  return events.flatMap((event) => [of(event)].flat().map((each) => (hasTurns ? { ...each, turn: event.turn } : each)))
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

/** A document is never seen whole, since its text says nothing of its pictures or layout. */
async function readFile(db: Db, file: Deliverable, signal?: AbortSignal): Promise<{ text: string; lack?: string }> {
  const kind = documentKindOf(file.path)
  const bytes = kind && loadBlob(db, file.hash ?? '')
  if (!kind || !bytes) {
    const text = textOf(db, file)
    return text === null ? { text: '', lack: 'not text' } : { text }
  }
  const opened = await openDocument(kind, bytes, signal)
  if ('cause' in opened) return { text: '', lack: opened.isDamaged ? 'does not open' : 'could not be read' }
  const whole = [opened.texts[0], opened.formulas].join('\n').trim()
  // A PDF's pages are stored unmasked. The cut is far past what is shown, so that no secret is shown in part.
  const text = maskOf(db).text(whole.slice(0, 2 * LIMITS.judgedCharacters))
  return { text, lack: 'its text only, without pictures or layout' }
}

export async function materialOf(
  db: Db,
  { id, case: snapshot, evidence }: Attempt,
  signal?: AbortSignal,
): Promise<Material> {
  const { events, flaw } = conversationOf(snapshot, evidence)
  const isFlawed = flaw !== null || eventsOf(events, 'reply').some(({ text }) => text.length >= LIMITS.replyCharacters)
  const cut = new Set<Passage['part']>(isFlawed ? ['replies'] : [])
  const hasTurns = snapshot.expectations.some(({ turn }) => turn)
  const told = passagesOf(events, hasTurns)
  if (told.some(({ part, text }) => part === 'steps' && text.length > LIMITS.toolTextCharacters)) cut.add('steps')

  // After a tester's own follow-up, the files are no longer what the case led to.
  const hasGoneOn = eventsOf(evidence, 'prompt').length > eventsOf(events, 'prompt').length
  const kept = hasGoneOn ? [] : listDeliverables(db, id)
  if (hasGoneOn || leftOut(kept).some(({ code }) => code !== 'deleted' && code !== 'packages')) cut.add('files')
  const files: Passage[] = []
  for (const file of madeFiles(kept)) {
    const { text, lack } = await readFile(db, file, signal)
    if (lack) cut.add('files')
    files.push({ part: 'files', label: lack ? `${file.kind}, ${lack}` : file.kind, text: `${file.path}\n${text}` })
  }
  const deleted = kept.flatMap(({ kind, path }): Passage | [] =>
    kind === 'deleted' ? { part: 'files', label: kind, text: path } : [],
  )

  const seen = new Map<Passage['part'], number>()
  const left = [...files, ...deleted].map((each) => (hasTurns ? { ...each, turn: events.at(-1)?.turn ?? 1 } : each))
  const shown = [...told, ...left].filter(({ part }) => {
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
