import { userEnvironment } from '../engine/process/environment'
import type { Gathered } from '../engine/release/gathered'
import { reviewFileState, saveReviews, type Saved } from '../engine/review-file'
import { skillsAt } from '../engine/skills/discovery'
import { closeDatabase } from '../engine/store/owners'
import { say, words } from '../messages/say'
import { gatherEach } from './gathering'
import { brokenEntry, printEntries, worstExit, type Entry } from './library/entries'
import { openStore } from './opening'
import { EXIT, print, tell, type Exit, type JsonOption } from './output'

export function savedText(name: string, saved: Saved): string {
  const isEmpty = saved.attempts + saved.reviews === 0 && !saved.signedOff
  return say(`review-file.cli.${saved.written ? 'saved' : isEmpty ? 'nothing' : 'same'}`, { name, ...saved })
}

/** CI goes by the file, so it would give another answer than this machine just did. */
export function tellIfUnsaved(gathered: Gathered): void {
  if (gathered.reviewFile && reviewFileState(gathered) === 'behind')
    tell(say('review-file.cli.behind', { path: gathered.folder }))
}

export async function saveReviewsOf(given: string, { json }: JsonOption): Promise<Exit> {
  const [{ skills }, env] = await Promise.all([skillsAt(given), userEnvironment(true)])
  const db = openStore()
  const entries = await gatherEach<Entry & { readonly saved?: Saved }>(
    db,
    skills,
    ({ inspection: { skill }, gathered }) => ({
      ...{ path: skill.folder, name: skill.name, exitCode: EXIT.passed },
      saved: saveReviews(gathered, env),
    }),
    brokenEntry,
  ).finally(() => closeDatabase(db))
  if (json) await printEntries(entries, ({ saved }) => saved)
  for (const { name, saved, error } of entries) {
    if (error) tell(`${say('cli.pair', { name, text: error.message })}\n${words(error.remedy)}`)
    else if (saved && !json) print(savedText(name, saved))
  }
  return worstExit(entries)
}
