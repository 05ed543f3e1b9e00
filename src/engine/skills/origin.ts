import { hash } from 'node:crypto'
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { keyOf } from '../../domain/model/key'
import { pathFrom } from '../paths'
import { repositoryOf } from './files'

const MOST_CLONES_OF_CLONES = 5

export function textAt(path: string): string {
  try {
    return existsSync(path) ? readFileSync(path, 'utf8').trim() : ''
  } catch {
    return ''
  }
}

function ownGitFolder(root: string): string {
  const dotGit = join(root, '.git')
  const linked = /^gitdir: (.+)/.exec(textAt(dotGit))?.[1]
  return linked ? resolve(root, linked) : existsSync(dotGit) ? dotGit : root
}

/** Whether git has a file with exactly this text staged or checked out. Its index holds the hash of each. */
export function isTracked(root: string, text: string): boolean {
  const index = join(ownGitFolder(root), 'index')
  const blob = `blob ${Buffer.byteLength(text)}\0${text}`
  return existsSync(index) && readFileSync(index).includes(hash('sha1', blob, 'buffer'))
}

/** The folder that all of a repository's worktrees share. */
export function gitFolderOf(root: string): string {
  const own = ownGitFolder(root)
  const common = resolve(own, textAt(join(own, 'commondir')))
  return existsSync(common) ? realpathSync(common) : common
}

/** Whether this folder is another checkout of the repository that is checked out at `path`. A bare one has no index. */
export function isWorktreeAt(folder: string, path: string): boolean {
  const root = repositoryOf(path)
  return root !== null && gitFolderOf(folder) === gitFolderOf(root) && existsSync(join(ownGitFolder(root), 'index'))
}

/** Where it was cloned from, or else where it lies. Git is not asked, since a repository's settings can run programs. */
function repositoryName(root: string, depth = 0): string {
  const folder = gitFolderOf(root)
  const url = /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(.+)/m.exec(textAt(join(folder, 'config')))?.[1]?.trim()
  if (!url || depth === MOST_CLONES_OF_CLONES) return folder
  // One address can be written for SSH or for HTTPS, with or without a login.
  const address = url.replace(/^([^/\\:]{2,}):(?!\/\/)/, 'ssh://$1/')
  const remote = /^(ssh|git|https?):/.test(address) && URL.canParse(address) && new URL(address)
  if (remote) return (remote.hostname + remote.pathname.replace(/\/+/g, '/').replace(/(\.git)?\/?$/, '')).toLowerCase()
  return /^[\\/]{2}/.test(url) ? url : repositoryName(resolve(root, url.replace(/^file:\/\//, '')), depth + 1)
}

/** The same for every checkout of one path in one repository. Null outside any. */
export function originOf(folder: string): string | null {
  const root = existsSync(folder) ? repositoryOf(folder) : null
  return root && keyOf(repositoryName(root), pathFrom(root, folder))
}
