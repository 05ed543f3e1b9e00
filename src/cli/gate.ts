import { verdictOfGate } from '../domain/gate/gate'
import { releaseOf } from '../domain/gate/release'
import { revisionLabel } from '../domain/model/skill'
import { findSkill } from '../engine/skills/discovery'
import { closeDatabase } from '../engine/store/owners'
import { blockerText } from '../messages/blocker'
import { deletionText, flakyScriptsText, gateLabel, wordedRelease } from '../messages/gate'
import { say, words } from '../messages/say'
import { labelled, type Row } from './columns'
import { gather } from './gathering'
import { printJudges } from './judges'
import { openStore } from './opening'
import { EXIT_FOR, print, printJson, type Exit, type JsonOption } from './output'
import { tellIfUnsaved } from './save-reviews'

export interface GateOptions extends JsonOption {
  readonly signedOff?: boolean
}

/** Runs nothing: it uses the checks and the stored results. */
export async function gate(given: string, { json, signedOff }: GateOptions): Promise<Exit> {
  const folder = await findSkill(given)
  const db = openStore()
  const { inspection, gathered } = await gather(db, folder).finally(() => closeDatabase(db))
  const release = releaseOf({ ...gathered.facts, needsSignOff: signedOff })
  const { revision, gate: verdict, deletions, flakyScripts } = release
  if (json) await printJson(() => wordedRelease(release))
  else {
    const name = inspection.skill.name + (revision ? ` ${revisionLabel(revision)}` : '')
    print(say('cli.pair', { name, text: gateLabel(verdict) }))
    const rows = [
      ...verdict.blockers.map((blocker): Row => {
        const { message, remedy } = blockerText(blocker)
        return [say(`cli.gate.${blocker.kind}`), words(message), words(remedy)]
      }),
      ...verdict.waived.map((each): Row => [say('cli.gate.waived'), words(blockerText(each).message), each.reason]),
    ]
    for (const row of labelled(rows, 13)) print(`\n${row}`)
    for (const each of deletions) if (each.failures.length > 0) print(`\n${deletionText(each)}`)
    if (flakyScripts.length > 0) print(`\n${flakyScriptsText(flakyScripts)}`)
    printJudges(release.judges)
    const { signOff } = verdict
    if (signOff) print(`\n${say('cli.gate.signed', { tester: signOff.tester, date: signOff.createdAt.slice(0, 10) })}`)
  }
  tellIfUnsaved(gathered)
  return EXIT_FOR[verdictOfGate(verdict)]
}
