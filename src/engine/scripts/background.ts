import { setTimeout as sleep } from 'node:timers/promises'
import type { RequirementResult } from '../../domain/model/requirement'
import { NO_SCRIPTS_RUN, standingReport, type ScriptReport, type ScriptTry } from '../../domain/model/scripts'
import type { Subject } from '../checks/rule'
import type { Environment } from '../process/environment'
import { checkRequirements } from '../requirements'
import { bearsOnScripts } from '../skills/belonging'
import { identify } from '../skills/identity'
import type { Db } from '../store/database'
import { runScripts, tryScript } from '.'
import type { ScriptCase } from './script-cases'
import { keepingReport, storedScripts } from './stored'

/** An author saves often. Tests start once the saves pause. */
const SETTLE_MS = 400

/** Keeps the open skill's requirements and script results up to date with its files. */
export class Background {
  report: ScriptReport = NO_SCRIPTS_RUN
  requirements: readonly RequirementResult[] = []
  private fingerprint = ''
  private abort = new AbortController()
  private work: Promise<unknown> = Promise.resolve()
  private readonly trials = new Set<Promise<unknown>>()

  constructor(
    private readonly db: Db,
    private readonly env: Promise<Environment>,
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Starts again if anything but the prompts' case files has changed. */
  update(skill: Subject | null, isTrusted: boolean): void {
    const files = skill?.files.filter(({ path }) => bearsOnScripts(skill.belonging, skill.cases, path))
    const fingerprint = JSON.stringify([
      isTrusted,
      skill?.settings,
      files?.map(({ path, bytes, modifiedAt, executable }) => [path, bytes, modifiedAt, executable]),
    ])
    if (fingerprint !== this.fingerprint) this.restart(skill, isTrusted)
    this.fingerprint = fingerprint
  }

  restart(skill: Subject | null, isTrusted: boolean): void {
    this.abort.abort()
    const abort = (this.abort = new AbortController())
    const { signal } = abort
    const show = (report: ScriptReport): void => {
      // Results for files that have since changed are never shown.
      if (abort !== this.abort) return
      this.report = report
      this.onChange()
    }
    const unread = {
      message: 'Nothing was run: the skill cannot be read.',
      remedy: 'Correct the error under Structure.',
    }
    show(
      !isTrusted
        ? NO_SCRIPTS_RUN
        : skill
          ? { ...NO_SCRIPTS_RUN, state: 'running', step: 'Starting' }
          : { ...NO_SCRIPTS_RUN, state: 'done', problems: [unread] },
    )
    if (!skill) return
    this.work = this.work
      .then(async () => {
        await sleep(SETTLE_MS, undefined, { signal }).catch(() => undefined)
        if (abort !== this.abort) return
        const env = await this.env
        if (!signal.aborted) this.requirements = await checkRequirements(skill, env, isTrusted)
        show(
          isTrusted
            ? await keepingReport(this.db, skill, () => runScripts(skill, { env, signal, onProgress: show }))
            : await this.lastReport(skill),
        )
      })
      .catch(this.onError)
  }

  /** With no trust nothing runs, but the gate still goes by what ran on these files before, so that is shown. */
  private async lastReport(skill: Subject): Promise<ScriptReport> {
    const { runs } = await storedScripts(this.db, identify(this.db, { folder: skill.folder, name: skill.name }), skill)
    return standingReport(runs) ?? NO_SCRIPTS_RUN
  }

  async tryScript(skill: Subject, each: ScriptCase): Promise<ScriptTry> {
    const abort = new AbortController()
    // A save or a cancel ends it too, but an earlier cancel does not.
    this.abort.signal.addEventListener('abort', () => abort.abort())
    const trial = tryScript(skill, each, { env: await this.env, signal: abort.signal })
    this.trials.add(trial)
    return trial.finally(() => this.trials.delete(trial))
  }

  cancel(): void {
    this.abort.abort()
  }

  async close(): Promise<void> {
    this.cancel()
    await Promise.allSettled([this.work, ...this.trials])
  }
}
