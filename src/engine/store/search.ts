import type { Hit } from '../../domain/contract'
import { LIMITS } from '../../domain/model/limits'
import type { Run } from '../../domain/model/run'
import { oneLine } from '../../domain/model/words'
import { digestOf } from '../../domain/results/digest'
import { loadAttempt } from './attempts'
import type { Db } from './database'
import { readRun } from './runs'

const AROUND = 60

/** Without letter case, accents or full-width forms. */
function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
}

function excerptOf(text: string, word: string): string {
  const from = Math.max(0, folded(text).indexOf(word) - AROUND)
  return oneLine((from > 0 ? '…' : '') + text.slice(from, from + word.length + 2 * AROUND))
}

/** The attempts that have every word, in any part of a note, a reply or a prompt. An index would not find part of a Chinese sentence. */
export function searchRuns(db: Db, text: string, runIds: readonly string[]): Hit[] {
  const words = folded(text).split(/\s+/).filter(Boolean)
  const said = (type: string): string =>
    `(SELECT group_concat(event ->> 'text', ' ') FROM events WHERE attempt_id = attempts.id AND ${type})`
  const texts = db.prepare<
    [string],
    Record<'attemptId' | 'prompt', string> & Record<'note' | 'reply' | 'followUp', string | null>
  >(
    `SELECT id AS attemptId, snapshot ->> 'prompt' AS prompt,
       (SELECT group_concat(DISTINCT nullif(note, '')) FROM reviews WHERE attempt_id = attempts.id) AS note,
       ${said("type = 'reply'")} AS reply, ${said("type = 'prompt' AND turn > 1")} AS followUp
     FROM attempts WHERE run_id = ? ORDER BY started_at DESC`,
  )
  const hits: Hit[] = []
  for (const runId of runIds) {
    let run: Run | undefined
    for (const { attemptId, prompt, note, reply, followUp } of texts.all(runId)) {
      const all = folded([prompt, note, reply, followUp].join('\n'))
      if (!words.every((word) => all.includes(word))) continue
      const parts = [
        ['note', note],
        ['reply', reply],
        ['prompt', followUp],
      ] as const
      // The prompt is always shown, so the excerpt is of a word that it lacks, if there is one.
      const lacking = words.filter((word) => !folded(prompt).includes(word))
      const sought = lacking.length > 0 ? lacking : [words.join(' ')]
      const [found = { where: 'prompt', excerpt: '' } as const] = parts.flatMap(([where, part]) =>
        sought.flatMap((word) =>
          part && folded(part).includes(word) ? [{ where, excerpt: excerptOf(part, word) }] : [],
        ),
      )
      const { verdict, target, revision, startedAt } = digestOf(
        loadAttempt(db, attemptId),
        (run ??= readRun(db, runId, [])),
      )
      if (hits.push({ attemptId, runId, prompt, verdict, target, revision, startedAt, ...found }) === LIMITS.searchHits)
        return hits
    }
  }
  return hits
}
