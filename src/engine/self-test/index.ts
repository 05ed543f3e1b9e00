import type { SavedFile } from '../../domain/contract'
import { AGENT_NAMES } from '../../domain/model/agent'
import type { SelfTest } from '../../domain/model/self-test'
import { refusal } from '../../messages/problem'
import type { RunContext } from '../attempts/context'
import { CANCELLED } from '../attempts/failures'
import { SelfTestRun, type Choice } from './run'

/** The last self-test, and one at a time. The app and `skillwalk doctor` share this. */
export class SelfTests {
  private last: { readonly run: SelfTestRun; readonly abort: AbortController } | null = null

  constructor(private readonly context: RunContext) {}

  get state(): SelfTest | null {
    return this.last?.run.state ?? null
  }

  /** Resolves at its end. Asked again meanwhile for the same agent, it starts no second one. */
  async run(choice: Choice): Promise<SelfTest> {
    const running = this.state?.result === 'running' ? this.state.agent : null
    if (running && running !== choice.agent) throw refusal('self-test.busy', { name: AGENT_NAMES[running] })
    if (!running || !this.last) {
      const abort = new AbortController()
      this.last = { abort, run: new SelfTestRun(choice, this.context, abort.signal) }
      this.context.onChange()
    }
    const { run } = this.last
    await run.finished
    return run.state
  }

  /** Resolves when no process or workspace is left. */
  async cancel(): Promise<void> {
    this.last?.abort.abort(CANCELLED)
    await this.last?.run.finished
  }

  async report(): Promise<SavedFile> {
    if (!this.last) throw refusal('self-test.no-report')
    const { run } = this.last
    return { fileName: `skillwalk-self-test-${run.state.agent}.json`, text: await run.report() }
  }
}
