import { existsSync } from 'node:fs'
import { isAbsolute, join, posix } from 'node:path'
import type { Case, FixtureFile } from '../../domain/model/case'
import { parseJson } from '../../domain/model/json'
import { changesIn, historyOf, setupOf, type Source, type Workspace } from '../../domain/model/workspace'
import { sentences } from '../../messages/phrase'
import { problemOf, Refusal, refusal } from '../../messages/problem'
import type { NamedFiles } from '../cases/fixtures'
import { hashOf } from '../files/hash'
import { once } from '../files/read-once'
import { readText } from '../files/text'
import { pathFrom } from '../paths'
import { placeOf, withoutBackup } from '../skills/places'
import { foldersAround } from '../skills/plugin'
import { isReserved, MANIFEST } from './reserved'
import { isBeside, shareable, sharedPathOf, sharingRootOf, type Sharer } from './shareable'

/** At a plugin's root, which is often its repository's: what no agent reads. */
const NOT_OF_PLUGIN = /^(\.(?!claude-plugin\/plugin\.json$|(mcp|lsp)\.json$)|(readme|licen[cs]e)[^/]*$)/i
const OF_A_CASE = /(^|\/)(graders|mocks)\/|(^|\/)case\.yaml$/

/** Finds the files that the workspaces of one skill are made from. */
export class Sources {
  private readonly found = new Map<string, Source>()

  /** `hidden` has the paths of the skill's case files and checkers. */
  constructor(
    private readonly named: NamedFiles,
    private readonly repository: string | null,
    private readonly hidden: ReadonlySet<string>,
  ) {}

  private get sharer(): Sharer {
    const { repository, hidden } = this
    const { folder } = this.named
    return { folder, repository, hidden, root: sharingRootOf(folder, repository) }
  }

  /** Many cases may name the same. */
  private remembered(key: string, find: () => Source): Source {
    const source = this.found.get(key) ?? once(`source ${this.named.folder} ${key}`, find)
    this.found.set(key, source)
    return source
  }

  /** It is found as a fixture is. */
  private fixture(role: 'history' | 'setup', path: string, file: string): Source {
    const asker: Case = {
      id: '',
      prompt: '',
      expect: 'trigger',
      golden: false,
      expectations: [],
      source: { file, line: 1 },
    }
    const { files, fault } = this.named.fixture(
      { path, files: [], ...(role === 'history' && { isProject: true }) },
      asker,
    )
    if (fault) throw new Refusal({ message: fault, remedy: '' })
    const isShown = ({ from, name }: FixtureFile): boolean =>
      !this.hidden.has(withoutBackup(from)) && !(role === 'setup' && OF_A_CASE.test(name))
    return { role, path, files: files.filter(isShown) }
  }

  private script(path: string, file: string): Source {
    const source = this.fixture('setup', path, file)
    const from = pathFrom(this.named.folder, this.named.locate(path, file))
    if (source.files[0]?.from === from) return source
    throw refusal('workspaces.no-script', { path })
  }

  private shared(written: string): Source {
    const { sharer } = this
    const path = posix.normalize(written.replaceAll('\\', '/')).replace(/(.)\/$/, '$1')
    if (isAbsolute(path) || /^(~|[a-z]:)/i.test(path)) throw refusal('workspaces.outside', { path: written })
    if (isReserved(path)) throw refusal('workspaces.reserved', { path: written })
    const isWanted = (name: string): boolean => isBeside(path) || !isReserved(posix.join(path, name))
    const files = shareable(sharedPathOf(path, sharer.folder, sharer.root), written, sharer, isWanted)
    const named = files.map((file) => ({ ...file, name: posix.join(path, file.name) }))
    return { role: isBeside(path) ? 'beside' : 'project', path, files: named }
  }

  private plugin(): { readonly name: string; readonly source: Source } {
    const { folder } = this.named
    const root = foldersAround(folder, this.repository).find((each) => existsSync(join(each, MANIFEST)))
    if (!root) throw refusal('workspaces.no-manifest', { file: MANIFEST })
    const path = pathFrom(folder, root)
    const file = posix.join(path, MANIFEST)
    const { version, ...manifest } = (parseJson(readText(join(root, MANIFEST))) ?? {}) as Record<string, unknown>
    if (typeof manifest.name !== 'string' || !/^[^\s:]+$/.test(manifest.name))
      throw refusal('workspaces.bad-manifest', { file })
    const source = this.remembered('plugin', () => {
      const files = path
        ? shareable(root, path, this.sharer, (name) => !NOT_OF_PLUGIN.test(name) && !placeOf(name))
        : []
      // As with the skill's own version, a new one puts no result out of date.
      const lfHash = hashOf(JSON.stringify(manifest))
      const named = files.map((each) => ({
        ...{ ...each, name: posix.join(path, each.name) },
        ...(each.name === MANIFEST && { lfHash }),
      }))
      return { role: 'plugin', path, files: named }
    })
    return { name: manifest.name, source }
  }

  /** `file` is the one that it is written in. */
  resolved(workspace: Workspace, file: string): Workspace {
    const { written } = workspace
    if (workspace.fault) return workspace
    try {
      const folders = changesIn(historyOf(written) ?? {}).filter((each) => typeof each === 'string')
      const { script, files = [] } = setupOf(written) ?? {}
      const plugin = written.plugin ? this.plugin() : undefined
      const sources = [
        ...[...new Set(folders)].map((path) => this.fixture('history', path, file)),
        ...(script ? [this.script(script, file)] : []),
        ...[files].flat().map((path) => this.fixture('setup', path, file)),
        ...[written.shared ?? []].flat().map((path) => this.remembered(`shared ${path}`, () => this.shared(path))),
        ...(plugin ? [plugin.source] : []),
      ]
      return { written, sources, ...(plugin && { pluginName: plugin.name }) }
    } catch (error) {
      const { message, remedy } = problemOf(error)
      return { ...workspace, fault: sentences(message, remedy) }
    }
  }
}
