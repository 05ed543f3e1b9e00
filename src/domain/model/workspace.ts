import type { FixtureFile } from './fixture-file'
import type { Wording } from './phrase'

/** A folder whose files are laid over the workspace, or by path a file's text, or null to delete it. */
export type FileChanges = string | Readonly<Record<string, string | null>>

type Optional<Fields> = { readonly [Key in keyof Fields]?: Fields[Key] | undefined }

export type Commit = { readonly message: string } & Optional<
  Record<'branch' | 'merge' | 'tag' | 'author' | 'date', string> & { files: FileChanges }
>

export type History = Optional<{
  branch: string
  commits: readonly Commit[]
  /** The branches and tags that a remote of this name has. `main~2` is `main` without its last two commits. */
  origin: string | readonly string[]
  checkout: string
  staged: FileChanges
  unstaged: FileChanges
}>

export type SetupCommand = Optional<{ run: string; script: string; files: string | readonly string[]; timeout: number }>

/** What an author writes under `workspace:`. */
export type WrittenWorkspace = Optional<{
  git: boolean | History
  setup: false | string | SetupCommand
  shared: string | readonly string[]
  plugin: boolean
}>

/** `project` files go in the workspace's root. `beside` and `plugin` files are named by their path from the skill's root. */
export const SOURCE_ROLES = ['history', 'setup', 'project', 'beside', 'plugin'] as const

/** A file or folder that a workspace is made from. */
export interface Source {
  readonly role: (typeof SOURCE_ROLES)[number]
  /** As written. A plugin's is its root, from the skill's. */
  readonly path: string
  readonly files: readonly FixtureFile[]
}

/** A skill's or a case's, with its files looked up. */
export interface Workspace {
  readonly written: WrittenWorkspace
  readonly sources: readonly Source[]
  readonly pluginName?: string | undefined
  /** Why it cannot be made. Nothing is then sent. */
  readonly fault?: Wording | undefined
}

/** A case's keys replace the skill's one by one, but its shared files are added. */
export function workspaceFor(skills: Workspace | undefined, own: Workspace | undefined): Workspace | undefined {
  if (!skills || !own) return own ?? skills
  const { git, setup, plugin } = own.written
  const replaced = { history: git, setup, plugin, project: undefined, beside: undefined }
  return {
    written: { ...skills.written, ...own.written },
    sources: [...skills.sources.filter(({ role }) => replaced[role] === undefined), ...own.sources],
    pluginName: plugin === undefined ? skills.pluginName : own.pluginName,
    fault: own.fault ?? skills.fault,
  }
}

export function filesOf(workspace: Workspace | undefined, ...roles: Source['role'][]): FixtureFile[] {
  return (
    workspace?.sources.flatMap(({ role, files }) => (roles.length === 0 || roles.includes(role) ? files : [])) ?? []
  )
}

/** Null for no repository. */
export function historyOf({ git }: WrittenWorkspace): History | null {
  return git === true ? {} : git || null
}

export function setupOf({ setup }: WrittenWorkspace): SetupCommand | null {
  return typeof setup === 'string' ? { run: setup } : setup || null
}

/** In the order in which they are made. */
export function changesIn({ commits = [], staged, unstaged }: History): FileChanges[] {
  return [...commits.map(({ files }) => files), staged, unstaged].filter((each) => each !== undefined)
}

/** Each name under `origin`, with the revision that the remote has of it. */
export function pushedIn({ origin = [] }: History): { readonly name: string; readonly revision: string }[] {
  return [origin].flat().map((revision) => ({ name: revision.replace(/~\d+$/, ''), revision }))
}

/** Each text, or file, that a path of the workspace is given before the set-up command. The last is made last. */
export function versionsAt(path: string, workspace: Workspace | undefined): (string | FixtureFile)[] {
  const isAt = ({ name }: FixtureFile): boolean => name === path
  const inHistory = changesIn(historyOf(workspace?.written ?? {}) ?? {}).flatMap((each): (string | FixtureFile)[] => {
    if (typeof each !== 'string')
      return Object.entries(each).flatMap(([name, text]) => (name === path ? (text ?? []) : []))
    return (
      workspace?.sources.find(({ role, path: folder }) => role === 'history' && folder === each)?.files.filter(isAt) ??
      []
    )
  })
  return [...filesOf(workspace, 'project').filter(isAt), ...inHistory]
}
