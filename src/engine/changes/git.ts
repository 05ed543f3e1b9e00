import { posix } from 'node:path'
import { oneLine } from '../../domain/model/words'
import { refusal, type Refusal } from '../../messages/problem'
import type { Environment } from '../process/environment'
import { execute } from '../process/execute'
import { findProgram } from '../process/programs'

/** A repository's own settings could name a program to watch its files. */
const SAFELY = ['--no-optional-locks', '-c', 'core.fsmonitor=false']
/** A git hook sets these, and they would point at its own repository or index. */
const OF_A_HOOK = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)$/

interface Answer {
  readonly isDone: boolean
  readonly output: Buffer
  readonly said: string
}

/** How a working tree differs from a commit. Paths are from the repository's root, and may be a submodule's folder. */
export interface Difference {
  readonly added: readonly string[]
  readonly edited: readonly string[]
  readonly deleted: readonly string[]
  /** Git cannot tell whether these have changed. */
  readonly ignored: readonly string[]
}

export class Git {
  private readonly program: string
  private readonly env: Environment

  constructor(
    private readonly repository: string,
    env: Environment,
  ) {
    const program = findProgram('git', env)
    if (!program) throw refusal('changed.no-git')
    this.program = program
    this.env = Object.fromEntries(Object.entries(env).filter(([name]) => !OF_A_HOOK.test(name)))
  }

  private async ask(args: readonly string[], input = ''): Promise<Answer> {
    const { failed, stdout, stderr, shortMessage } = await execute(this.program, [...SAFELY, ...args], {
      ...{ cwd: this.repository, env: this.env, extendEnv: false, input },
      ...{ encoding: 'buffer', stripFinalNewline: false },
    })
    const said = Buffer.from(stderr ?? '').toString() || shortMessage
    return { isDone: !failed, output: Buffer.from(stdout ?? ''), said: oneLine(said ?? '') }
  }

  private async output(args: readonly string[], input?: string): Promise<Buffer> {
    const { isDone, output, said } = await this.ask(args, input)
    if (isDone) return output
    throw refusal('changed.git-failed', { path: this.repository, said })
  }

  private async list(...args: string[]): Promise<string[]> {
    return (await this.output(args)).toString().split('\0').slice(0, -1)
  }

  private async isShallow(): Promise<boolean> {
    return (await this.output(['rev-parse', '--is-shallow-repository'])).toString().trim() === 'true'
  }

  /** The checked-out commit. Its own text names its parents, even where a shallow clone lacks them. */
  async head(): Promise<{ commit: string; parents: string[] }> {
    const commit = (await this.output(['rev-parse', 'HEAD'])).toString().trim()
    const [header = ''] = (await this.output(['cat-file', 'commit', commit])).toString().split('\n\n')
    return { commit, parents: header.match(/(?<=^parent )[\da-f]+$/gm) ?? [] }
  }

  /** From `origin`. A whole clone stays whole. False if it could not be done. */
  async fetch(refs: readonly string[], depth: number): Promise<boolean> {
    const limit = (await this.isShallow()) ? [`--depth=${depth}`] : []
    return (await this.ask(['fetch', '--no-tags', '--no-recurse-submodules', ...limit, 'origin', ...refs])).isDone
  }

  /** The last commit that `ref` and the checked-out one have in common. */
  async mergeBase(ref: string): Promise<string> {
    if (ref.trim() === '' || ref.startsWith('-')) throw refusal('changed.not-a-ref', { ref })
    const isShallow = await this.isShallow()
    const refuse = (code: 'changed.unknown-ref' | 'changed.no-base'): Refusal =>
      refusal(code, { ref, isShallow, path: this.repository })
    // As people write it for `git diff`.
    const name = ref.replace(/\.{2,3}(HEAD)?$/, '')
    const commit = await this.ask(['rev-parse', '--verify', '--quiet', `${name}^{commit}`])
    if (!commit.isDone) throw refuse('changed.unknown-ref')
    const base = await this.ask(['merge-base', commit.output.toString().trim(), 'HEAD'])
    if (!base.isDone) throw refuse('changed.no-base')
    return base.output.toString().trim()
  }

  /** A rename is a deletion and an addition. */
  async differenceFrom(commit: string): Promise<Difference> {
    const others = ['ls-files', '-z', '--others', '--exclude-standard']
    const [fields, untracked, ignored] = await Promise.all([
      this.list('diff', '-z', '--name-status', '--no-renames', '--ignore-submodules=none', commit, '--'),
      this.list(...others),
      this.list(...others, '--ignored', '--directory'),
    ])
    const having = (status: RegExp): string[] =>
      fields.filter((_, index) => index % 2 === 1 && status.test(fields[index - 1] ?? ''))
    const bare = (path: string): string => posix.normalize(path).replace(/\/$/, '')
    return {
      added: [...having(/A/), ...untracked.map(bare)],
      edited: having(/[^AD]/),
      deleted: having(/D/),
      ignored: ignored.map(bare),
    }
  }

  /** By path: what these files held in a commit. */
  async contentsAt(commit: string, paths: readonly string[]): Promise<Map<string, Buffer>> {
    const asked = paths.filter((path) => !/[\r\n]/.test(path))
    const output = await this.output(['cat-file', '--batch'], asked.map((path) => `${commit}:${path}\n`).join(''))
    const contents = new Map<string, Buffer>()
    let at = 0
    for (const path of asked) {
      const start = output.indexOf('\n', at) + 1
      const [, type, size] = /^[\da-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', at, start)) ?? []
      at = type ? start + Number(size) + 1 : start
      if (type === 'blob') contents.set(path, output.subarray(start, at - 1))
    }
    return contents
  }
}
