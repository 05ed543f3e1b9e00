import { spawn, type ChildProcessByStdio } from 'node:child_process'
import { parse } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import type { Environment } from './environment'
import { commandLineOf } from './windows'

const SILENT_SECONDS = 20

/** A long-lived process that answers each request with one line. Starting one for each file would cost the most. */
export class Helper {
  private child: ChildProcessByStdio<Writable, Readable, null> | null = null
  private readonly waiting: ((answer: string | null) => void)[] = []
  private readonly watchdog = setTimeout(() => this.waiting.length > 0 && this.close(), SILENT_SECONDS * 1000).unref()

  constructor(
    private readonly program: string,
    private readonly args: readonly string[],
    private readonly env: Environment,
  ) {}

  /** Null if the process dies or falls silent. The next request starts another. */
  ask(request: string): Promise<string | null> {
    ;(this.child ??= this.start()).stdin.write(request)
    this.watchdog.refresh()
    return new Promise((resolve) => this.waiting.push(resolve))
  }

  private start(): ChildProcessByStdio<Writable, Readable, null> {
    // Nowhere near the skill, where a `.python-version` could change what runs.
    // pyenv's Python on Windows is a batch file. The arguments are Skillwalk's own.
    const shell = /\.(cmd|bat)$/i.test(this.program)
    const child = spawn(shell ? commandLineOf([this.program, ...this.args]) : this.program, shell ? [] : this.args, {
      ...{ shell, windowsHide: true },
      env: this.env,
      cwd: parse(this.program).root,
      stdio: ['pipe', 'pipe', 'ignore'],
    })
    const giveUp = (): void => {
      if (this.child !== child) return
      this.child = null
      for (const resolve of this.waiting.splice(0)) resolve(null)
    }
    child.on('close', giveUp).on('error', giveUp).stdin.on('error', giveUp)
    createInterface(child.stdout).on('line', (line) => this.waiting.shift()?.(line))
    return child
  }

  close(): void {
    this.child?.kill('SIGKILL')
  }
}
