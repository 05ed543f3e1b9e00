import type { Hit } from '../../domain/contract'
import { LIMITS } from '../../domain/model/limits'
import { oneLine } from '../../domain/model/words'
import type { Db } from './database'

const AROUND = 60

/** Any part of a note, a reply or a prompt. A word index would not find part of a Chinese sentence. */
export function searchRuns(db: Db, text: string, runIds: readonly string[]): Hit[] {
  const pattern = `%${text.replace(/[\\%_]/g, '\\$&')}%`
  const has = (column: string): string => `${column} LIKE :pattern ESCAPE '\\'`
  const said = (type: string): string =>
    `(SELECT event ->> 'text' FROM events WHERE attempt_id = attempts.id AND ${type} AND ${has("event ->> 'text'")})`
  const found = db.prepare<
    [object],
    Record<'attemptId' | 'prompt', string> & Record<'note' | 'reply' | 'followUp', string | null>
  >(
    `SELECT * FROM (
       SELECT id AS attemptId, snapshot ->> 'prompt' AS prompt, case_id, agent, started_at,
         (SELECT note FROM reviews WHERE attempt_id = attempts.id AND ${has('note')}) AS note,
         ${said("type = 'reply'")} AS reply, ${said("type = 'prompt' AND turn > 1")} AS followUp
       FROM attempts WHERE run_id = :runId)
     WHERE coalesce(note, reply, followUp) NOT NULL OR ${has('prompt')} GROUP BY case_id, agent, note ORDER BY started_at`,
  )
  const hits: Hit[] = []
  for (const runId of runIds) {
    for (const { attemptId, prompt, note, reply, followUp } of found.all({ runId, pattern })) {
      const whole = note ?? reply ?? followUp ?? ''
      const from = Math.max(0, whole.toLowerCase().indexOf(text.toLowerCase()) - AROUND)
      const excerpt = oneLine((from > 0 ? '…' : '') + whole.slice(from, from + text.length + 2 * AROUND))
      hits.push({ attemptId, runId, prompt, excerpt, where: note ? 'note' : reply ? 'reply' : 'prompt' })
    }
    if (hits.length >= LIMITS.searchHits) break
  }
  return hits.slice(0, LIMITS.searchHits)
}
