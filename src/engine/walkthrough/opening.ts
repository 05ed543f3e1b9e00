import type { Launch } from '../agents/agent'
import type { Terminal } from '../process/terminal'

/** For an agent that draws nothing when it takes a key. */
const LONGEST_ECHO_MS = 3000

/**
 * Types the case's prompt into an agent that takes none on its command line. Each piece is typed once, and only after
 * the agent has drawn the last, so that a slow agent does not read a paste and its Enter as one.
 */
export class Opening {
  private readonly left: string[]
  private last: { readonly at: number; readonly printed: number; drawnAt?: number } | null = null

  constructor(
    private readonly opening: Launch['opening'],
    private readonly terminal: Pick<Terminal, 'takesPaste' | 'printed' | 'write'>,
    private readonly pauseMs: number,
  ) {
    this.left = [...(opening?.keys ?? [])]
  }

  /** A key of the tester's would now become part of the prompt. */
  get isTyping(): boolean {
    return this.last !== null && this.left.length > 0
  }

  /** Call it again and again. */
  advance(now: number): void {
    const { last, terminal } = this
    const [keys] = this.left
    if (keys === undefined) return
    if (last) {
      if (terminal.printed > last.printed || now - last.at > LONGEST_ECHO_MS) last.drawnAt ??= now
      if (last.drawnAt === undefined || now - last.drawnAt < this.pauseMs) return
    } else if (!terminal.takesPaste || this.opening?.isReady?.() === false) return
    this.left.shift()
    this.last = { at: now, printed: terminal.printed }
    terminal.write(keys)
  }
}
