import type { EngineState } from '../../domain/contract'
import type { Windows } from './windows'

type Part = keyof EngineState
export type StateParts = { [Each in Part]: () => EngineState[Each] }

/** Progress arrives far faster than anyone can read it. */
const PROGRESS_MS = 150

/** Sends the parts of the state that have changed, together. */
export class Publisher {
  private readonly changed = new Set<Part>()
  private timer: NodeJS.Timeout | undefined
  private isClosed = false

  constructor(
    private readonly windows: Windows,
    private readonly parts: StateParts,
  ) {}

  private read(parts: Iterable<Part>): Partial<EngineState> {
    return Object.fromEntries([...parts].map((part) => [part, this.parts[part]()]))
  }

  whole(): EngineState {
    return this.read(Object.keys(this.parts) as Part[]) as EngineState
  }

  now(...parts: Part[]): void {
    const all = new Set([...this.changed, ...parts])
    this.changed.clear()
    clearTimeout(this.timer)
    this.timer = undefined
    if (this.isClosed || all.size === 0) return
    const change = this.read(all)
    this.windows.tell((window) => window.stateChanged(change))
  }

  soon(...parts: Part[]): void {
    for (const part of parts) this.changed.add(part)
    setImmediate(() => this.now())
  }

  later(...parts: Part[]): void {
    for (const part of parts) this.changed.add(part)
    this.timer ??= setTimeout(() => this.now(), PROGRESS_MS).unref()
  }

  close(): void {
    this.isClosed = true
  }
}
