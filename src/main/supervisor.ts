import { MessageChannelMain, utilityProcess, type MessagePortMain, type UtilityProcess } from 'electron'
import { join } from 'node:path'
import type { FileRequest } from '../engine/delivery/served'
import { NOT_FOUND, type PageFile } from '../engine/files/page'
import { appLanguage } from './language'

const QUIT_MS = 8000

/** Owns the engine's process. One that dies is started again when the window next asks for it. */
export class Supervisor {
  private engine: UtilityProcess | null = null
  private exited: Promise<unknown> = Promise.resolve()
  private isStopping = false

  constructor(
    /** To open at the start. */
    public folder: string | undefined,
    private readonly onStopped: (exitCode: number) => void,
  ) {}

  start(): UtilityProcess {
    const args = [appLanguage(), ...(this.folder ? [this.folder] : [])]
    // After a restart the window opens what it had open, which may be another skill by then.
    this.folder = undefined
    const engine = utilityProcess.fork(join(import.meta.dirname, 'engine.js'), args, {
      // Not translated: the name of a process.
      serviceName: 'Skillwalk engine',
    })
    this.exited = new Promise<number>((resolve) => engine.once('exit', resolve)).then(async (exitCode) => {
      this.engine = null
      if (!this.isStopping) this.onStopped(exitCode)
      if (exitCode !== 0) await (await import('../engine/attempts/workspace')).sweepWorkspaces()
    })
    return (this.engine = engine)
  }

  connect(): MessagePortMain {
    const { port1, port2 } = new MessageChannelMain()
    ;(this.engine ?? this.start()).postMessage('connect', [port1])
    return port2
  }

  /** Only the engine opens the database. */
  readFile(request: FileRequest): Promise<PageFile> {
    const { engine } = this
    if (!engine) return Promise.resolve(NOT_FOUND)
    const { port1, port2 } = new MessageChannelMain()
    engine.postMessage(request, [port1])
    return new Promise<PageFile>((resolve) => {
      port2
        .on('message', ({ data }) => resolve(data as PageFile))
        .on('close', () => resolve(NOT_FOUND))
        .start()
    }).finally(() => port2.close())
  }

  /** Lets the engine end its agents first. */
  async stop(): Promise<void> {
    this.isStopping = true
    const pid = this.engine?.pid
    this.engine?.postMessage('quit')
    const timer = setTimeout(() => pid && this.engine && process.kill(pid, 'SIGKILL'), QUIT_MS)
    await this.exited
    clearTimeout(timer)
  }
}
