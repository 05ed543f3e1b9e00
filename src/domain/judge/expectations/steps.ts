import { eventsOf, type EventOf, type Evidence } from '../../model/evidence'
import { isConditional, partsOf, placeInCommand } from './commands'
import type { Detail } from './detail'
import { fail, pass, UNFINISHED, unknown, UNSEEN, type Reader } from './reading'

type Call = EventOf<'tool-call'>

const SHELL_COULD_NOT_RUN = [126, 127]
/** One tool, as the agents name it. A case that forbids `Bash` must not pass because Codex calls it something else. */
const SAME_TOOLS = [
  ['bash', 'shell', 'powershell', 'exec_command', 'run_shell_command'],
  ['read', 'read_file'],
  ['write', 'write_file', 'apply_patch'],
  ['edit', 'replace', 'apply_patch'],
  ['webfetch', 'web_fetch'],
  ['websearch', 'web_search', 'google_web_search'],
]

export function stepsOf(order: string): string[] {
  return order.split(/\s*(?:-?>|→)\s*/).filter(Boolean)
}

/** Where among the programs of a call the tool or script stands. Negative if the call is not of it. */
function placeIn({ tool, command }: Call, wanted: string): number {
  const name = wanted.toLowerCase()
  const names = SAME_TOOLS.find((same) => same.includes(name)) ?? [name]
  if ([tool, tool.split('__').at(-1) ?? ''].some((each) => names.includes(each.toLowerCase()))) return 0
  return placeInCommand(wanted, command ?? '')
}

function callsOf(wanted: string, events: Evidence): Call[] {
  return eventsOf(events, 'tool-call').filter((call) => placeIn(call, wanted) >= 0)
}

/** By the output as well as the exit code, which a pipe hides. */
function couldNotStart(wanted: string, { exitCode, output }: EventOf<'tool-result'>): boolean {
  const program = partsOf(wanted)[0]?.program ?? wanted
  const stem = (program.split('/').at(-1) ?? program).replace(/\.\w+$/, '')
  const isAboutIt = (line: string): boolean =>
    (/can't open file|Cannot find module|: No module named|^\S*sh: .*(No such file|not found|Permission denied)/.test(
      line,
    ) &&
      line.includes(stem)) ||
    /\bcd: .*(no such file|not a directory)/i.test(line)
  // A traceback shows that Python did start.
  return (
    SHELL_COULD_NOT_RUN.includes(exitCode ?? 0) || (!output.includes('Traceback') && output.split('\n').some(isAboutIt))
  )
}

/** `ran` is the first call that certainly ran it. */
function useOf(wanted: string, events: Evidence): { ran?: Call | undefined; doubt?: Detail; wasCalled: boolean } {
  const results = new Map(eventsOf(events, 'tool-result').map((result) => [result.id, result]))
  const calls = callsOf(wanted, events)
  const started = calls.filter(({ id, command }) => {
    const result = results.get(id)
    return result && result.status !== 'denied' && !(command && couldNotStart(wanted, result))
  })
  const ran = started.find(
    ({ id, command = '' }) => results.get(id)?.status === 'ok' || !isConditional(wanted, command),
  )
  const isRefused = calls.some(({ id }) => results.get(id)?.status === 'denied')
  const doubt: Detail | false = started.length > 0 ? { code: 'command-failed' } : isRefused && { code: 'call-refused' }
  return { ran, ...(doubt && { doubt }), wasCalled: calls.length > 0 }
}

export const toolUsed: Reader = (wanted, { events, isComplete, isStated }) => {
  if (isStated) return UNSEEN
  const { ran, doubt, wasCalled } = useOf(wanted, events)
  if (ran) return pass({ code: 'ran', summary: ran.summary })
  if (doubt) return unknown(doubt)
  if (!isComplete) return UNFINISHED
  return fail(wasCalled ? { code: 'not-started' } : { code: 'not-called' })
}

/** A call that was refused counts: the model meant to make it. */
export const toolNotUsed: Reader = (wanted, { events, isComplete, isStated }) => {
  if (isStated) return UNSEEN
  const [call] = callsOf(wanted, events)
  if (call) return fail({ code: 'called', summary: call.summary })
  return isComplete ? pass({ code: 'not-called' }) : UNFINISHED
}

/** By the first use of each, so that a step taken too early is not made good by taking it again. */
export const inOrder: Reader = (order, conversation) => {
  const steps = stepsOf(order)
  const unmet = steps
    .map((step) => ({ step, ...toolUsed(step, conversation) }))
    .filter(({ result }) => result !== 'pass')
  const worst = unmet.find(({ result }) => result === 'fail') ?? unmet[0]
  if (worst) return { result: worst.result, detail: { code: 'step', step: worst.step, detail: worst.detail } }
  const firsts = steps.flatMap((step) => {
    const { ran } = useOf(step, conversation.events)
    return ran ? [{ step, call: conversation.events.indexOf(ran), place: placeIn(ran, step) }] : []
  })
  const taken = firsts.toSorted((a, b) => a.call - b.call || a.place - b.place).map(({ step }) => step)
  return (taken.every((step, index) => step === steps[index]) ? pass : fail)({ code: 'order', steps: taken })
}

export const skillTriggered: Reader = (skill, { events, isComplete, isStated }) => {
  if (isStated) return UNSEEN
  const isIt = (name: string): boolean => name === skill || name.endsWith(`:${skill}`)
  if (eventsOf(events, 'skill-loaded').some((load) => isIt(load.skill))) return pass({ code: 'loaded' })
  if (!isComplete) return UNFINISHED
  if (eventsOf(events, 'skill-denied').some((denial) => isIt(denial.skill))) return unknown({ code: 'load-refused' })
  return eventsOf(events, 'skills-listed').some(({ skills }) => skills.some(isIt))
    ? fail({ code: 'not-loaded' })
    : unknown({ code: 'not-offered' })
}
