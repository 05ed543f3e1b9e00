import { existsSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { withEachText, type Wording } from '../../domain/model/phrase'
import type { Problem } from '../../domain/model/problem'
import { phrase, problem, sentences } from '../../messages/phrase'
import { problemOf, Refusal } from '../../messages/problem'
import { excuseOf } from './hindrance'
import { NoInterpreter, type Invoked, type Invoker } from './invoke'
import { missesOf } from './judge'
import { buriedCause } from './output'
import type { Prober } from './probes'
import type { Reporter } from './reporter'
import type { Scratch } from './scratch'
import { nameOf, type Expected, type ScriptCase } from './script-cases'
import { lines, paragraphs } from './wordings'

/** A script that cannot do its work exits with 1 whatever its input, and would pass every case of bad input. */
function provesNothing({ stdout = [], stderr = [], json, schema, files }: Expected, ran: Invoked): boolean {
  const { hindrance, exitCode } = ran
  if (!hindrance || [...stdout, ...stderr].some(hindrance.isNamedBy)) return false
  return exitCode !== 0 || (hindrance.isOfMachine && !(stdout.some(Boolean) || json || schema || files))
}

/** Judges the run whose files are in the working folder now. */
export async function judgeRun(
  expected: Expected,
  ran: Invoked,
  scratch: Scratch,
): Promise<{ misses: Wording[]; excuse: Problem | null }> {
  const misses = await missesOf(expected, ran, { cwd: scratch.work, skill: scratch.skill })
  if (ran.hindrance && misses.length === 0 && provesNothing(expected, ran))
    misses.push(ran.hindrance.isOfMachine ? phrase('script-miss.proves-nothing') : ran.hindrance.message)
  return { misses, excuse: misses.length > 0 ? excuseOf(ran.hindrance, scratch) : null }
}

/** Such a case needs the skill's folder itself, which is no fault of the script's. */
function namesShippedFile({ args, fixtures }: ScriptCase, skill: string): boolean {
  const copied = fixtures.map((fixture) => basename(fixture))
  return args
    .map((arg) => arg.replace(/^--[\w-]+=/, '').replace(/^\.\//, ''))
    .some((path) => /[./]\w/.test(path) && !copied.includes(path) && existsSync(join(skill, path)))
}

async function passesInSkillFolder(each: ScriptCase, invoker: Invoker): Promise<boolean> {
  const { skill } = invoker.scratch
  if (namesShippedFile(each, skill)) return false
  const ran = await invoker.invoke({ ...each, inSkillFolder: true, isProbe: true })
  return !ran.hindrance && (await missesOf(each.expected, ran, { cwd: skill, skill })).length === 0
}

/** Runs one script case of the named file, and then its probes. */
export async function runCase(
  file: string,
  each: ScriptCase,
  { invoker, prober, reporter }: { invoker: Invoker; prober: Prober | null; reporter: Reporter },
): Promise<void> {
  const result = { suite: file, name: nameOf(each) }
  let ran: Invoked
  try {
    ran = await invoker.invoke(each)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const [excuse, output] =
      error instanceof NoInterpreter
        ? [problemOf(error), '']
        : [null, sentences(error.problem.message, error.problem.remedy)]
    return reporter.addResult({ ...result, status: 'failed', output }, excuse)
  }
  const { misses, excuse } = await judgeRun(each.expected, ran, invoker.scratch)
  const hasPassed = misses.length === 0
  const fromSkill = (text: string): string => text.replaceAll(invoker.scratch.skill + sep, '')
  const streams = (['stdout', 'stderr'] as const).flatMap((name) => (ran[name] ? `${name}:\n${ran[name]}` : []))
  const printed = fromSkill(streams.join('\n\n'))
  // An error that the case asks for is not why it failed.
  const hasCrashed = ran.exitCode !== 0 && each.expected.exit_code === 0
  const cause = !hasPassed && hasCrashed ? buriedCause(printed) : null
  const output = paragraphs(cause, withEachText(lines(...misses), fromSkill), printed)
  reporter.addResult({ ...result, status: hasPassed ? 'passed' : 'failed', output }, excuse)

  if (!prober || !each.probes || ran.stopped || excuse) return
  const input = phrase('probe-input.case', { name: nameOf(each) })
  if (hasPassed) {
    prober.examine(each, input, ran, null)
    if (ran.exitCode === 0) await prober.probe(each, ran)
  } else if (await passesInSkillFolder(each, invoker)) {
    prober.report(
      each,
      input,
      { rule: 'probe-working-folder', describe: () => problem('probe.working-folder', { input }) },
      ran,
    )
  }
}
