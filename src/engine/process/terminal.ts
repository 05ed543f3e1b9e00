import { spawn, type IPty, type IPtyForkOptions } from 'node-pty'
import { constants } from 'node:os'
import type { Frame } from '../../domain/model/frame'
import { LIMITS } from '../../domain/model/limits'
import { letEnd } from './ending'
import { endTagged, signalEach, TAG, type ExitStatus, type Start } from './processes'
import { unshimmed } from './shims'
import { commandLineOf, endTree, isWindows } from './windows'

/** Characters on their way to the window. Above the first the agent is paused; below the second it goes on. */
const PAUSE_ABOVE = 100_000
const RESUME_BELOW = 5000
/** They describe the terminal that Skillwalk was started from, not this one. */
const OUTER_TERMINAL = /^(TERM_PROGRAM|TMUX|STY$|KITTY_|WEZTERM_|ITERM_|VSCODE_|COLUMNS$|LINES$)/
// eslint-disable-next-line no-control-regex
const PASTE_MODE = /\x1b\[\?(?:\d+;)*2004(?:;\d+)*([hl])/g

export interface Size {
  readonly cols: number
  readonly rows: number
}

/** Where terminals are shown. */
export interface Screen {
  size: Size
  /** Resolves once the frame is drawn. */
  show(terminalId: string, frame: Frame): Promise<unknown>
}

function open(program: string, args: string[], options: IPtyForkOptions): { pty: IPty; hangUp: () => void } {
  if (!isWindows()) {
    const pty = spawn(program, args, options)
    // As when a terminal is closed, the whole group hears of it: a launcher may pass nothing on.
    return { pty, hangUp: () => signalEach([-pty.pid], 'SIGHUP') }
  }
  // node-pty's own quoting splits a prompt that is in quotes.
  const line = commandLineOf(args)
  try {
    const pty = spawn(program, line, { ...options, useConptyDll: true })
    // Closing the console would miss a child that has one of its own.
    return { pty, hangUp: () => (endTree(pty.pid), pty.kill()) }
  } catch {
    // A policy may forbid the console that node-pty brings. With the system's, `kill` forks Node, which a package cannot.
    const pty = spawn(program, line, options)
    return { pty, hangUp: () => endTree(pty.pid) }
  }
}

/** An agent's process in a pseudo-terminal, with a recording of all that it printed. */
export class Terminal {
  readonly recording: Frame[] = []
  readonly exited: Promise<ExitStatus>
  /** The agent has turned on bracketed paste, which it does when it begins to read keys. */
  takesPaste = false
  /** How many characters it has printed. */
  printed = 0
  private readonly pty: IPty
  private readonly hangUp: () => void
  private isAlive = true
  private seq = 0
  private undrawn = 0
  /** The end of the output, since a control sequence may come in two parts. */
  private ending = ''

  constructor(
    readonly id: string,
    private readonly command: Start,
    private readonly screen: Screen,
    private readonly tag = command.tag,
  ) {
    const inherited = Object.entries(command.env).filter(([name]) => !OUTER_TERMINAL.test(name))
    const env = { LANG: 'C.UTF-8', ...Object.fromEntries(inherited), COLORTERM: 'truecolor', [TAG]: tag }
    const options = { name: 'xterm-256color', cwd: command.cwd, env, ...screen.size }
    ;({ pty: this.pty, hangUp: this.hangUp } = open(...unshimmed(command.program, command.args, env), options))
    this.pty.onData((data) => this.print(data))
    this.exited = new Promise((resolve) =>
      this.pty.onExit(({ exitCode, signal }) => {
        this.isAlive = false
        const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0]
        resolve({ code: exitCode, signal: name ?? null })
      }),
    )
  }

  private print(data: string): void {
    const frame = { seq: this.seq++, cols: this.pty.cols, rows: this.pty.rows, data }
    this.printed += data.length
    const latest = this.ending + data
    for (const [, mode] of latest.matchAll(PASTE_MODE)) this.takesPaste = mode === 'h'
    this.ending = latest.slice(-32)
    if (this.printed <= LIMITS.recordingCharacters) this.recording.push(frame)
    this.undrawn += data.length
    if (this.undrawn > PAUSE_ABOVE) this.pty.pause()
    void this.screen.show(this.id, frame).then(() => {
      this.undrawn -= data.length
      if (this.undrawn < RESUME_BELOW && this.isAlive) this.pty.resume()
    })
  }

  write(data: string): void {
    if (this.isAlive) this.pty.write(data)
  }

  resize({ cols, rows }: Size): void {
    try {
      if (this.isAlive) this.pty.resize(cols, rows)
    } catch {
      // The terminal closes a moment before its exit is reported.
    }
  }

  async end(): Promise<void> {
    await letEnd(
      { pid: this.pty.pid, isRunning: () => this.isAlive, askToEnd: () => this.isAlive && this.hangUp() },
      this.command,
    )
    await endTagged(this.tag)
  }
}
