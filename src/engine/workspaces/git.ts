// A workspace's repository. It is the same on every machine, and takes nothing from the user's own git.
import { existsSync } from 'node:fs'
import { lstat, mkdir, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { dirname, join, sep } from 'node:path'
import type { SnapshotFile } from '../skills/revision'
import { pushedIn, type Commit, type FileChanges, type History } from '../../domain/model/workspace'
import { clip, oneLine } from '../../domain/model/words'
import { refusal } from '../../messages/problem'
import type { Place } from '../agents/agent'
import { inherited, type Environment } from '../process/environment'
import { execute } from '../process/execute'
import { findProgram } from '../process/programs'
import { writeFiles } from './files'
import { AGENTS_PLACES } from './reserved'

// Not translated: these are part of each commit, whose hash must be the same in every language.
const [NAME, EMAIL, FIRST_MESSAGE] = ['Alex Doe', 'alex@example.com', 'Initial commit']
const FIRST_DAY = Date.UTC(2025, 0, 1, 9)
const DAY_MS = 86_400_000
const HASH = { GIT_DEFAULT_HASH: 'sha1' }
/** Git takes this spelling on Windows too. */
const NOTHING = '/dev/null'

/** Inside `.git`, so that a push needs no network, changes no other attempt's remote and makes no output file. */
const ORIGIN = '.git/remote/origin.git'

/** A copy has other inodes and times of change, which would make each file look edited. */
const SETTINGS = Object.entries({
  ...{ 'user.name': NAME, 'user.email': EMAIL, 'commit.gpgSign': false, 'tag.gpgSign': false },
  ...{ 'core.excludesFile': NOTHING, 'core.attributesFile': NOTHING, 'core.autocrlf': false },
  ...{ 'core.checkStat': 'minimal', 'core.trustCtime': false, 'gc.auto': 0, 'maintenance.auto': false },
})
  .map(([key, value]) => `[${key.replace('.', ']\n\t')} = ${value}\n`)
  .join('')

export function gitIn(env: Environment): string {
  const program = findProgram('git', env)
  if (program) return program
  throw refusal('workspaces.no-git')
}

/** An agent's variables, with which git reads only the repository's own settings. */
export function withoutUsersGit(env: Environment): Environment {
  const kept = Object.entries(env).filter(([name]) => !/^GIT_(?!EXEC_PATH$|SSL_)/i.test(name))
  return { ...Object.fromEntries(kept), GIT_CONFIG_GLOBAL: NOTHING, GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1' }
}

const datesOf = (time: number): Environment => {
  const date = `@${Math.floor(time / 1000)} +0000`
  return { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }
}

/** The variables of a program that makes a workspace. Its commits are dated the day after this many others. */
export async function makersEnvironment(env: Environment, { scratch }: Place, commits = 0): Promise<Environment> {
  const home = join(scratch, 'home')
  await mkdir(home, { recursive: true })
  await writeFile(join(home, '.gitconfig'), `${SETTINGS}[init]\n\tdefaultBranch = main\n`)
  return {
    ...{ ...inherited(env, home, home), PATH: env.PATH ?? '', GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1' },
    ...datesOf(FIRST_DAY + (commits + 1) * DAY_MS),
  }
}

export interface Making {
  readonly place: Place
  readonly env: Environment
  readonly signal: AbortSignal
  /** The files of a folder that the history names. */
  readonly filesAt: (path: string) => readonly SnapshotFile[]
}

/** What the workspace holds already is the first commit. */
export async function makeRepository(history: History, { place, env, signal, filesAt }: Making): Promise<void> {
  const { workspace } = place
  const { branch: first = 'main', commits = [], checkout, staged, unstaged } = history
  const [program, own] = [gitIn(env), await makersEnvironment(env, place)]
  const branches = new Set([first])
  let day = 0

  async function git(args: readonly string[], more: Environment = {}, input = ''): Promise<void> {
    const options = { cwd: workspace, env: { ...own, ...more }, extendEnv: false, cancelSignal: signal, input }
    const { failed, stdout, stderr, shortMessage } = await execute(program, args, options)
    signal.throwIfAborted()
    const output = clip(oneLine(String(stderr || stdout || shortMessage)), 300)
    if (failed) throw refusal('workspaces.git-failed', { command: ['git', ...args].join(' '), output })
  }

  async function change(changes: FileChanges = {}, isAdded = true): Promise<void> {
    const written = typeof changes === 'string' ? [] : Object.entries(changes)
    if (typeof changes === 'string') await writeFiles(workspace, filesAt(changes))
    for (const [path, text] of written) {
      const target = join(workspace, path)
      if (text === null && !existsSync(target)) throw refusal('workspaces.nothing-to-delete', { path })
      if (text === null) await rm(target, { recursive: true })
      else await mkdir(dirname(target), { recursive: true }).then(() => writeFile(target, text))
    }
    if (!isAdded) return
    await git(['add', '--all'])
    // A file that is named is meant, even if .gitignore covers it.
    const named = written.flatMap(([path, text]) => (text === null ? [] : [`${path}\0`])).join('')
    if (named) await git(['update-index', '--add', '-z', '--stdin'], {}, named)
  }

  async function commit({ message, branch, merge, files, tag, author, date }: Commit): Promise<void> {
    const [, name = NAME, email = EMAIL] = /^(.+) <(.+)>$/.exec(author ?? '') ?? []
    const dates = datesOf(date ? Date.parse(date) : FIRST_DAY + day * DAY_MS)
    const signed = { ...dates, GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email }
    if (branch && !branches.has(branch)) await git(['checkout', '-q', '-b', branch], dates)
    else if (branch && day > 0) await git(['checkout', '-q', branch, '--'], dates)
    branches.add(branch ?? first)
    if (merge) await git(['merge', '-q', '--no-ff', '--no-commit', merge], signed)
    await change(files)
    await git(['commit', '-q', '--allow-empty', '--cleanup=whitespace', '--file=-'], signed, message)
    if (tag) await git(['tag', '--annotate', '--message', tag, tag], dates)
    day += 1
  }

  async function push(pushed: ReturnType<typeof pushedIn>): Promise<void> {
    const remote = join(workspace, ORIGIN).replaceAll(sep, '/')
    await git(['init', '-q', '--bare', '--template=', remote], HASH)
    await git(['--git-dir', remote, 'symbolic-ref', 'HEAD', `refs/heads/${first}`])
    await git(['remote', 'add', 'origin', remote])
    for (const { name, revision } of pushed) {
      const isBranch = branches.has(name)
      await git(['push', '-q', 'origin', isBranch ? `${revision}:refs/heads/${name}` : `refs/tags/${revision}`])
      if (isBranch) await git(['branch', '-q', `--set-upstream-to=origin/${name}`, name])
      if (name === first) await git(['remote', 'set-head', 'origin', first])
    }
  }

  const hasFiles = (await readdir(workspace)).length > 0
  await git(['init', '-q', '--template='], HASH)
  await mkdir(join(workspace, '.git', 'hooks'))
  await git(['symbolic-ref', 'HEAD', `refs/heads/${first}`])
  if (hasFiles || commits.length === 0) await commit({ message: FIRST_MESSAGE })
  for (const each of commits) await commit(each)
  if (history.origin) await push(pushedIn(history))
  if (checkout) await git(['checkout', '-q', checkout, '--'])
  if (staged) await change(staged)
  await change(unstaged, false)
}

/** A set-up command may have left a link there, which must not be written through. */
async function prepend(folder: string, name: string, text: string): Promise<void> {
  const path = join(folder, name)
  await mkdir(folder, { recursive: true })
  if ((await realpath(folder)) !== folder) return
  const before = (await lstat(path).catch(() => null))?.isFile() ? await readFile(path, 'utf8') : ''
  await rm(path, { force: true })
  await writeFile(path, text + before)
}

/** Gives a repository an identity, and hides these paths of Skillwalk's own from it. False if the workspace has none. */
export async function settleRepository({ workspace }: Place, own: readonly string[]): Promise<boolean> {
  const folder = join(workspace, '.git')
  if (!(await lstat(folder).catch(() => null))?.isDirectory()) return false
  const isCovered = (path: string): boolean => AGENTS_PLACES.some((place) => path.startsWith(`${place}/`))
  const paths = [...AGENTS_PLACES, ...own.filter((path) => !isCovered(path))]
  const patterns = [...paths.map((path) => path.replace(/[*?[\\ ]/g, '\\$&')), '.skillwalk*']
  await prepend(folder, 'config', SETTINGS)
  await prepend(join(folder, 'info'), 'exclude', patterns.map((each) => `/${each}\n`).join(''))
  return true
}
