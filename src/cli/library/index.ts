// The commands that take one skill or a library. Each loads only the one that it needs.
import { refusal } from '../../messages/problem'
import type { CasesOptions } from '../cases'
import type { DraftOptions } from '../draft'
import type { ExportOptions } from '../export'
import type { GateOptions } from '../gate'
import type { Exit, JsonOption } from '../output'
import type { RunOptions } from '../run-options'
import type { SignOffOptions } from '../sign-off'
import { libraryAt, type ChangedOption } from './selection'

export async function run(given: string, options: RunOptions): Promise<Exit> {
  if (options.routing) return (await import('../routing')).route(given, options)
  const library = await libraryAt(given, options)
  return library ? (await import('./run')).runLibrary(library, options) : (await import('../run')).run(given, options)
}

export async function gate(given: string, options: GateOptions & ChangedOption): Promise<Exit> {
  const library = await libraryAt(given, options)
  if (library) return (await import('./gate')).gateLibrary(library, options)
  return (await import('../gate')).gate(given, options)
}

export async function cases(given: string, options: CasesOptions & ChangedOption): Promise<Exit> {
  const library = await libraryAt(given, options)
  if (library) return (await import('./cases')).libraryCases(library, options)
  return (await import('../cases')).cases(given, options)
}

export async function draft(given: string, options: DraftOptions & ChangedOption): Promise<Exit> {
  const library = await libraryAt(given, options)
  if (library) return (await import('./draft')).draftLibrary(library, options)
  return (await import('../draft')).draft(given, options)
}

export async function exportRecord(given: string, options: ExportOptions & ChangedOption): Promise<Exit> {
  const library = await libraryAt(given, options)
  if (library) return (await import('./export')).exportLibrary(library, options)
  return (await import('../export')).exportRecord(given, options)
}

export async function compare(
  given: string,
  before: string | undefined,
  after: string | undefined,
  options: JsonOption & ChangedOption,
): Promise<Exit> {
  const library = await libraryAt(given, options)
  if (!library) return (await import('../compare')).compare(given, before, after, options)
  if (before !== undefined) throw refusal('library.compare.has-id')
  return (await import('./compare')).compareLibrary(library, options)
}

export async function signOff(given: string, options: SignOffOptions & ChangedOption): Promise<Exit> {
  const library = await libraryAt(given, options)
  if (library) return (await import('./sign-off')).signOffLibrary(library, options)
  return (await import('../sign-off')).signOffSkill(given, options)
}
