import { watch, type FSWatcher } from 'chokidar'
import { setTimeout as sleep } from 'node:timers/promises'
import type { RequirementResult } from '../../domain/model/requirement'
import {
  CONFINED,
  NO_SCRIPTS_RUN,
  standingReport,
  type ScriptAccess,
  type ScriptReport,
} from '../../domain/model/scripts'
import { phrase, problem } from '../../messages/phrase'
import type { Subject } from '../checks/rule'
import type { Environment } from '../process/environment'
import { checkRequirements } from '../requirements'
import { bearsOnScripts } from '../skills/belonging'
import { identify } from '../skills/identity'
import type { Db } from '../store/database'
import { isNetworkAllowed } from '../store/folders'
import { runScripts } from '.'
import { accessOf, whyUnconfined } from './access'
import { surroundingsOf } from './layout'
import type { Conditions } from './scratch'
import { keepingReport, storedScripts } from './stored'

/** An author saves often. Tests start once the saves pause. */
const SETTLE_MS = 400

/** Keeps the open skill's requirements and script results up to date with its files. */
export class Background {
  report: ScriptReport = NO_SCRIPTS_RUN
  access: ScriptAccess = CONFINED
  requirements: readonly RequirementResult[] = []
  private skill: Subject | null = null
  private isTrusted = false
  private fingerprint = ''
  private watcher: FSWatcher | undefined
  private abort = new AbortController()
  private abortTrial = new AbortController()
  private work: Promise<unknown> = Promise.resolve()
  private trials: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly db: Db,
    private readonly env: Promise<Environment>,
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Starts again if anything but the prompts' case files has changed. */
  update(skill: Subject | null, isTrusted: boolean): void {
    const files = skill?.files.filter(({ path }) => bearsOnScripts(skill.belonging, skill.cases, path))
    const isAllowed = skill && isNetworkAllowed(this.db, skill.folder)
    const fingerprint = JSON.stringify([
      ...[isTrusted, isAllowed, skill?.settings],
      files?.map(({ path, bytes, modifiedAt, executable }) => [path, bytes, modifiedAt, executable]),
    ])
    if (!isTrusted || (!isAllowed && this.access.network === 'allowed')) this.cancelTrial()
    if (skill) this.watcher ??= this.watchAround(skill)
    this.skill = skill
    this.isTrusted = isTrusted
    if (fingerprint !== this.fingerprint) this.restart(false)
    this.fingerprint = fingerprint
  }

  /** The tests that a repository keeps for the skill lie outside the folder that is watched already. */
  private watchAround(skill: Subject): FSWatcher {
    const { top, bearsOnTests } = surroundingsOf(skill)
    const options = { ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true }
    return watch(top, { ...options, ignored: (path) => !bearsOnTests(path) })
      .on('all', (event) => event.endsWith('Dir') || this.restart(false))
      .on('error', this.onError)
  }

  /** Where the machine cannot confine the skill's code, that runs only if the tester has asked for this very run. */
  restart(isAsked: boolean): void {
    const { skill, isTrusted } = this
    this.abort.abort()
    const abort = (this.abort = new AbortController())
    const { signal } = abort
    const show = (report: ScriptReport): void => {
      // Results for files that have since changed are never shown.
      if (abort !== this.abort) return
      this.report = report
      this.onChange()
    }
    const mayRun = ({ unconfined }: ScriptAccess): boolean => isTrusted && (isAsked || !unconfined)
    const idle: ScriptReport = isTrusted ? { ...NO_SCRIPTS_RUN, state: 'waiting' } : NO_SCRIPTS_RUN
    if (!skill)
      return show(
        isTrusted ? { ...NO_SCRIPTS_RUN, state: 'done', problems: [problem('script-run.skill-unread')] } : idle,
      )
    show(mayRun(this.access) ? { ...NO_SCRIPTS_RUN, state: 'running', step: phrase('script-run.starting') } : idle)
    this.work = this.work
      .then(async () => {
        await sleep(SETTLE_MS, undefined, { signal }).catch(() => undefined)
        if (abort !== this.abort) return
        const { env, access } = await this.conditionsFor(skill)
        if (!signal.aborted) this.requirements = await checkRequirements(skill, env, mayRun(access) ? access : null)
        show(
          mayRun(access)
            ? await keepingReport(this.db, skill, () => runScripts(skill, { env, access, signal, onProgress: show }))
            : await this.lastReport(skill, idle),
        )
      })
      .catch((error: unknown) => (show(idle), this.onError(error)))
  }

  private async conditionsFor(skill: Subject): Promise<Omit<Conditions, 'signal'>> {
    const env = await this.env
    const unconfined = await whyUnconfined(env)
    this.access = accessOf(skill, unconfined, isNetworkAllowed(this.db, skill.folder))
    return { env, access: this.access }
  }

  /** When nothing runs, this shows the earlier results for these files, which the release check still uses. */
  private async lastReport(skill: Subject, idle: ScriptReport): Promise<ScriptReport> {
    const { key, runs } = await storedScripts(
      this.db,
      identify(this.db, { folder: skill.folder, name: skill.name }),
      skill,
    )
    return standingReport(runs) ?? (key || !this.isTrusted ? idle : { ...NO_SCRIPTS_RUN, state: 'done' })
  }

  /** Runs a script that the tester asked for, beside the tests. Null when it was cancelled, as by the next one. */
  trial<Result>(skill: Subject, work: (conditions: Conditions) => Promise<Result>): Promise<Result | null> {
    this.cancelTrial()
    const { signal } = (this.abortTrial = new AbortController())
    const trial = this.conditionsFor(skill)
      .then((conditions) => work({ ...conditions, signal }))
      .catch((error: unknown) => {
        if (!signal.aborted) throw error
        return null
      })
    this.trials = Promise.allSettled([this.trials, trial]).then(() => undefined)
    return trial
  }

  cancelTrial(): void {
    this.abortTrial.abort()
  }

  cancel(): void {
    this.abort.abort()
  }

  async close(): Promise<void> {
    const closing = this.watcher?.close()
    this.cancel()
    this.cancelTrial()
    await Promise.allSettled([closing, this.work, this.trials])
  }
}
