import type { WindowApi } from '../../domain/contract'
import type { Frame } from '../../domain/model/frame'
import type { Screen, Size } from '../process/terminal'

/** Every connected window. The desktop has one; `serve` has one for each tab. */
export class Windows implements Screen {
  size: Size = { cols: 88, rows: 36 }
  private readonly connected = new Set<WindowApi>()

  /** Returns the function that disconnects it. */
  add(window: WindowApi): () => void {
    this.connected.add(window)
    return () => void this.connected.delete(window)
  }

  tell(message: (window: WindowApi) => void): void {
    this.connected.forEach(message)
  }

  /** The fastest window sets the pace, so that a tab asleep in the background cannot stall the agent. */
  show(terminalId: string, frame: Frame): Promise<unknown> {
    const drawn = [...this.connected].map((window) => window.terminalOutput(terminalId, frame))
    return Promise.any(drawn).catch(() => undefined)
  }
}
