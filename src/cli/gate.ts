import { verdictOfGate } from '../domain/gate/gate'
import { releaseOf } from '../domain/gate/release'
import { revisionLabel } from '../domain/model/skill'
import { findSkill } from '../engine/skills/discovery'
import { closeDatabase } from '../engine/store/owners'
import { blockerText } from '../messages/blocker'
import { deletionText, flakyScriptsText, gateLabel, wordedRelease } from '../messages/gate'
import { words } from '../messages/say'
import { gather } from './gathering'
import { openStore } from './opening'
import { EXIT_FOR, print, printJson, type Exit, type JsonOption } from './output'

const LABEL_WIDTH = 13

function printLabelled(label: string, first: string, second: string): void {
  print(`\n${label.replace('-', ' ').padEnd(LABEL_WIDTH)}${first}\n${' '.repeat(LABEL_WIDTH)}${second}`)
}

/** Runs nothing: it goes by the checks, and by the results that are stored. */
export async function gate(given: string, { json }: JsonOption): Promise<Exit> {
  const folder = await findSkill(given)
  const db = openStore()
  const { inspection, gathered } = await gather(db, folder).finally(() => closeDatabase(db))
  const release = releaseOf(gathered.facts)
  const { revision, gate: verdict, deletions, flakyScripts } = release
  if (json) printJson(wordedRelease(release))
  else {
    print(`${inspection.skill.name}${revision ? ` ${revisionLabel(revision)}` : ''}: ${gateLabel(verdict)}`)
    for (const blocker of verdict.blockers) {
      const { message, remedy } = blockerText(blocker)
      printLabelled(blocker.kind, words(message), words(remedy))
    }
    for (const each of verdict.waived) printLabelled('waived', words(blockerText(each).message), each.reason)
    for (const each of deletions) if (each.failures.length > 0) print(`\n${deletionText(each)}`)
    if (flakyScripts.length > 0) print(`\n${flakyScriptsText(flakyScripts)}`)
    if (verdict.signOff)
      print(`\nSigned off by ${verdict.signOff.tester} on ${verdict.signOff.createdAt.slice(0, 10)}.`)
  }
  return EXIT_FOR[verdictOfGate(verdict)]
}
