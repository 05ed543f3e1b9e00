import { basename, posix } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import type { Wording } from '../../domain/model/phrase'
import type { Finding } from '../../domain/model/skill'
import { phrase, problem } from '../../messages/phrase'
import { findingOf, tuned } from '../checks'
import type { Subject } from '../checks/rule'
import { firstDestructiveLine } from '../checks/scripts'
import { lineOfFault } from './fault-line'
import { faultsOf, PROBE_RULES, type Fault } from './faults'
import type { Invocation, Invoked, Invoker } from './invoke'
import type { ScriptCase } from './script-cases'
import { EXECUTED_CANARY, variationsOf, type Fixtures } from './variations'

const resultOf = ({ exitCode, stdout }: Invoked): string => `${exitCode} ${stdout}`

/** Varies declared cases, and keeps the first example of each fault in each script. */
export class Prober {
  count = 0
  private readonly found = new Map<string, Finding | null>()
  private readonly shapes = new Set<string>()

  constructor(
    private readonly skill: Subject,
    private readonly invoker: Invoker,
    private readonly onProgress: () => void,
  ) {}

  get findings(): Finding[] {
    return [...this.found.values()].filter((finding) => finding !== null)
  }

  get isSpent(): boolean {
    return this.count >= LIMITS.probesOfOneSkill
  }

  report({ script }: Pick<Invocation, 'script'>, input: Wording, fault: Fault, ran?: Invoked): void {
    const { rule } = fault
    if (this.found.has(`${script} ${rule}`)) return
    const file = script.replace(/^\.\//, '')
    const source = this.skill.texts.get(file)
    const line = source ? lineOfFault(source, fault, ran) : 1
    const report = { severity: PROBE_RULES[rule], file, line, ...fault.describe(input) }
    this.found.set(`${script} ${rule}`, tuned(findingOf(rule, report, this.skill), this.skill.settings))
  }

  /** Looks at any run, declared or varied. */
  examine(invocation: Invocation, input: Wording, ran: Invoked, usual: Invoked | null): void {
    // How a script takes the lack of the network or of a package says nothing of how it takes its input.
    const isTelling = !ran.hindrance?.isOfMachine && (usual?.exitCode ?? 0) === 0
    const faults = isTelling ? faultsOf(ran, usual, this.skill.settings.scripts.exit_codes ?? false) : []
    if ([...ran.inHome, ...ran.files, ...ran.inSkill].some((path) => EXECUTED_CANARY.test(path)))
      faults.push({ rule: 'probe-canary', describe: (input) => problem('probe.canary', { input }) })
    const [written] = ran.inSkill.filter((path) => !EXECUTED_CANARY.test(path))
    if (written)
      faults.push({
        rule: 'probe-writes-to-skill',
        clue: basename(written),
        describe: (input) => problem('probe.writes-to-skill', { input, path: written }),
      })
    if (invocation.args.includes('--dry-run')) {
      const [path] = [...ran.files, ...ran.inSkill, ...ran.inHome.filter((each) => !each.startsWith('tmp'))].filter(
        (each) => !EXECUTED_CANARY.test(each),
      )
      if (path)
        faults.push({
          rule: 'probe-dry-run',
          clue: basename(path),
          describe: (input) => problem('probe.dry-run', { input, path }),
        })
    }
    for (const fault of faults) this.report(invocation, input, fault, ran)
  }

  private async invoke(invocation: Invocation): Promise<Invoked> {
    const ran = await this.invoker.invoke({ ...invocation, isProbe: true })
    this.count += 1
    this.onProgress()
    return ran
  }

  /** Call it right after the case's own run: it tests the files that the run left behind. */
  private async probeState(base: ScriptCase, usual: Invoked): Promise<void> {
    const [left] = [...usual.inHome, ...usual.inSkill]
    if (!left || resultOf(await this.invoke({ ...base, isRepeat: true })) === resultOf(usual)) return
    // A clock or a random number differs from a clean start too.
    if (resultOf(await this.invoke(base)) !== resultOf(usual)) return
    this.report(base, phrase('probe-input.repeated'), {
      rule: 'probe-state',
      clue: basename(left),
      describe: (input) => problem('probe.state', { input, path: left }),
    })
  }

  async probe(base: ScriptCase, declared: Invoked): Promise<void> {
    const script = this.skill.texts.get(base.script.replace(/^\.\//, ''))
    // A word that the script itself holds may be a subcommand, with code of its own behind it.
    const isCommand = (arg: string): boolean =>
      /^\p{L}[\p{L}\d_-]*$/u.test(arg) && (script?.text.includes(arg) ?? false)
    const shape = JSON.stringify([
      base.script,
      base.args.map((arg) => (/^--?[a-z]/i.test(arg) || isCommand(arg) ? arg.split('=')[0] : '')),
      base.stdin !== undefined,
    ])
    if (this.shapes.has(shape) || this.isSpent) return
    this.shapes.add(shape)
    // Probes have no network, so they are compared with a run that had none.
    const usual = this.invoker.scratch.access.network === 'allowed' ? await this.invoke(base) : declared
    await this.probeState(base, usual)

    const deletes = !script || firstDestructiveLine(script) !== null || /\brm\b|rmtree|unlink/.test(script.text)
    const pathOf = (name: string): string =>
      posix.normalize(base.fixtures.find((path) => basename(path) === name) ?? '').replace(/\/$/, '')
    const fixtures: Fixtures = {
      fixtureText: (name) => this.skill.texts.get(pathOf(name))?.text ?? '',
      isFolder: (name) => this.skill.folders.includes(pathOf(name)),
    }
    const hasDryRun = script?.text.includes('--dry-run') && !base.args.includes('--dry-run')
    const dryRun = hasDryRun
      ? [{ label: phrase('probe-input.declared'), invocation: { ...base, args: [...base.args, '--dry-run'] } }]
      : []
    let hangs = 0
    for (const { label, invocation } of [...dryRun, ...variationsOf(base, deletes, fixtures)]) {
      // Each hang costs the whole time limit, and the second adds nothing.
      if (this.isSpent || hangs > 1) return
      const ran = await this.invoke(invocation)
      if (ran.stopped) hangs += 1
      this.examine(invocation, label, ran, usual)
    }
  }
}
