import type { Blocker } from '../../domain/gate/blocker'
import { verdictOfGate } from '../../domain/gate/gate'
import { releaseOf, type Release } from '../../domain/gate/release'
import { revisionLabel } from '../../domain/model/skill'
import type { Inspection } from '../../engine/checks/inspect'
import { closeDatabase } from '../../engine/store/owners'
import { blockerText } from '../../messages/blocker'
import { wordedRelease } from '../../messages/gate'
import { readinessLabel, readinessOf, READINESSES } from '../../messages/library'
import { say } from '../../messages/say'
import { labelled, type Row } from '../columns'
import type { GateOptions } from '../gate'
import { gatherEach } from '../gathering'
import { openStore } from '../opening'
import { EXIT_FOR, print, type Exit } from '../output'
import { affectedAmong, withExposed } from '../routing-gate'
import { tellIfUnsaved } from '../save-reviews'
import { brokenEntry, printEntries, worstExit, type Entry } from './entries'
import type { ChangedOption, Selection } from './selection'
import { labelsOf, printDetails, printTable, problemLines, totalsLine } from './table'

const SHOWN_BLOCKERS = 3

export interface Gated extends Entry {
  readonly release?: Release
}

export function gatedOf({ skill }: Inspection, release: Release): Gated {
  const exitCode = EXIT_FOR[verdictOfGate(release.gate)]
  return { path: skill.folder, name: skill.name, exitCode, error: skill.problem ?? undefined, release }
}

function blockerRow(blocker: Blocker): Row {
  const [message = '', ...more] = problemLines(blockerText(blocker))
  return [say(`cli.gate.${blocker.kind}`), message, ...more]
}

function detailLines({ path, release, error }: Gated): string[] {
  if (error) return problemLines(error)
  const blockers = release?.gate.blockers ?? []
  const count = blockers.length - SHOWN_BLOCKERS
  return [
    ...labelled(blockers.slice(0, SHOWN_BLOCKERS).map(blockerRow), 13),
    ...(count > 0 ? [say('library.gate.more', { count, path })] : []),
  ]
}

export function printGates(library: Selection, entries: readonly Gated[]): void {
  const labelOf = labelsOf(library, entries)
  printTable(
    [say('library.column.skill'), say('record.version'), say('library.column.gate')],
    entries.map((entry) => {
      const { release } = entry
      return [labelOf(entry), release?.revision ? revisionLabel(release.revision) : '', readinessLabel(release)]
    }),
  )
  printDetails(entries.map((entry) => [labelOf(entry), detailLines(entry)]))
  const states = entries.map(({ release }) => readinessOf(release))
  print(`\n${totalsLine(states, READINESSES, (state, count) => say(`library.total.${state}`, { count }))}`)
}

export async function gateLibrary(
  library: Selection,
  { json, signedOff, changed }: GateOptions & ChangedOption,
): Promise<Exit> {
  const folders = await withExposed(library, changed)
  const db = openStore()
  const gated = await gatherEach<Gated>(
    db,
    folders,
    ({ inspection, gathered }) => {
      const release = releaseOf({ ...gathered.facts, needsSignOff: signedOff })
      if (!library.unchanged?.includes(gathered.folder)) tellIfUnsaved(gathered)
      return gatedOf(inspection, release)
    },
    brokenEntry,
  ).finally(() => closeDatabase(db))
  const entries = affectedAmong(gated, library)
  if (json) await printEntries(entries, ({ release }) => release && wordedRelease(release))
  else if (entries.length > 0) printGates(library, entries)
  return worstExit(entries)
}
