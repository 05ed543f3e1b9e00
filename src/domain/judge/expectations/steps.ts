import { QUESTION_TOOLS } from '../../model/dialogue'
import { eventsOf, type EventOf, type Evidence } from '../../model/evidence'
import type { Expectation } from '../../model/expectation'
import type { Conversation } from '../conversation'
import { invocationsIn, nameOf, type Invocation } from '../executed'
import { placeInCommand } from './commands'
import { endingOf, type Ending } from './ending'
import { fail, pass, UNFINISHED, unknown, UNSEEN, type Reader, type Reading } from './reading'

type Call = EventOf<'tool-call'>

/** One tool, as the agents name it. A case that forbids `Bash` must not pass because Codex calls it something else. */
const SAME_TOOLS = [
  ['bash', 'shell', 'powershell', 'exec_command', 'run_shell_command'],
  ['read', 'view', 'read_file', 'readmediafile'],
  ['write', 'create', 'write_file', 'apply_patch'],
  ['edit', 'replace', 'apply_patch', 'edit_file', 'multi_edit'],
  ['webfetch', 'web_fetch', 'fetchurl'],
  ['websearch', 'web_search', 'google_web_search'],
  // A case that names `rg` means the program, though Copilot CLI also has a tool of that name.
  ['rg'],
  ['grep', 'grep_search', 'rg'],
  ['agent', 'task', 'invoke_agent', 'spawn_agent'],
  ['todowrite', 'todo_write', 'todolist', 'write_todos', 'update_plan'],
  QUESTION_TOOLS,
]

export function stepsOf(order: string): string[] {
  return order.split(/\s*(?:-?>|→)\s*/).filter(Boolean)
}

/** Codex has no tool for reading, and uses its shell. Reading a SKILL.md is its way to load a skill. */
function readsFile({ tool, command = '' }: Call): boolean {
  const isRead = ({ program, args }: Invocation): boolean =>
    /^(cat|sed|head|tail|nl|get-content)$/.test(nameOf(program)) &&
    !args.includes('-i') &&
    args.some((word) => /\w\.\w+$/.test(word) && !word.endsWith('SKILL.md'))
  return tool === 'exec_command' && invocationsIn(command).flat().some(isRead)
}

function isTool(call: Call, wanted: string): boolean {
  const { tool } = call
  const name = wanted.toLowerCase()
  const names = SAME_TOOLS.find((same) => same.includes(name)) ?? [name]
  if (names.includes('read') && readsFile(call)) return true
  // Such as Reasonix's `pwsh` and Qwen Code's `monitor`, which as names would also mean a program.
  if (names.includes('bash') && call.command !== undefined) return true
  return [tool, tool.split('__').at(-1) ?? ''].some((each) => names.includes(each.toLowerCase()))
}

/** The index of the tool or script among a call's programs. Negative if the call does not run it. */
function placeIn(call: Call, wanted: string): number {
  return isTool(call, wanted) ? 0 : placeInCommand(wanted, call.command ?? '')
}

function callsOf(wanted: string, events: Evidence): Call[] {
  return eventsOf(events, 'tool-call').filter((call) => placeIn(call, wanted) >= 0)
}

interface Use extends Ending {
  readonly call: Call
}

/** Each call of a step. Where it may fail, having begun is enough. */
export function usesOf(step: string, events: Evidence, mayFail: boolean): Use[] {
  const results = new Map(eventsOf(events, 'tool-result').map((result) => [result.id, result]))
  return callsOf(step, events).map((call) => {
    const ending = endingOf(step, call.summary, results.get(call.id), isTool(call, step) ? undefined : call.command)
    if (mayFail && ending.hasStarted) return { ...ending, ...pass({ code: 'ran', summary: call.summary }), call }
    const mayHaveBegun = mayFail && ending.detail.code === 'call-failed'
    return { ...ending, ...(mayHaveBegun && unknown({ code: 'command-failed' })), call }
  })
}

function mayFail(step: string, all: readonly Expectation[]): boolean {
  return all.some(({ kind, value }) => kind === 'tool_attempted' && value === step)
}

/** One call that worked is enough. */
function bestOf(uses: readonly Use[], { isComplete, isStated }: Conversation): Reading {
  if (isStated) return UNSEEN
  const best = uses.find((use) => use.result === 'pass') ?? uses.find((use) => use.result === 'not-measured')
  if (best) return { result: best.result, detail: best.detail }
  return isComplete ? fail(uses.at(-1)?.detail ?? { code: 'not-called' }) : UNFINISHED
}

export const toolUsed: Reader = (step, conversation, all) =>
  bestOf(usesOf(step, conversation.events, mayFail(step, all)), conversation)

export const toolAttempted: Reader = (step, conversation) =>
  bestOf(usesOf(step, conversation.events, true), conversation)

/** A call that was refused counts: the model meant to make it. */
export const toolNotUsed: Reader = (wanted, { events, isComplete, isStated }) => {
  if (isStated) return UNSEEN
  const [call] = callsOf(wanted, events)
  if (call) return fail({ code: 'called', summary: call.summary })
  return isComplete ? pass({ code: 'not-called' }) : UNFINISHED
}

/** Checks the order of first tries and of first successes, so repeating a step that came too early does not pass. */
export const inOrder: Reader = (order, conversation, all) => {
  const { events } = conversation
  const steps = stepsOf(order).map((step) => ({ step, uses: usesOf(step, events, mayFail(step, all)) }))
  const orderBy = (counts: (use: Use) => boolean): Reading => {
    const firsts = steps.flatMap(({ step, uses }) => {
      const call = uses.find(counts)?.call
      return call ? [{ step, call: events.indexOf(call), place: placeIn(call, step) }] : []
    })
    const taken = firsts.toSorted((a, b) => a.call - b.call || a.place - b.place).map(({ step }) => step)
    if (taken.length < steps.length) return UNFINISHED
    return (taken.every((step, index) => step === steps[index]?.step) ? pass : fail)({ code: 'order', steps: taken })
  }
  const each = steps.map(({ step, uses }): Reading => {
    const { result, detail } = bestOf(uses, conversation)
    return { result, detail: { code: 'step', step, detail } }
  })
  const worked = orderBy(({ result }) => result === 'pass')
  const mayHaveWorked = orderBy(({ result, hasStarted }) => hasStarted && result !== 'fail')
  const readings = [...each, orderBy(({ hasStarted }) => hasStarted), mayHaveWorked]
  const worst = readings.find(({ result }) => result === 'fail') ?? readings.find(({ result }) => result !== 'pass')
  return worst ?? (worked.result === 'pass' ? worked : unknown({ code: 'exit-hidden' }))
}

const isSkill = (name: string, wanted: string): boolean => name === wanted || name.endsWith(`:${wanted}`)

export const skillTriggered: Reader = (skill, { events, isComplete, isStated }) => {
  if (isStated) return UNSEEN
  const isIt = (name: string): boolean => isSkill(name, skill)
  if (eventsOf(events, 'skill-loaded').some((load) => isIt(load.skill))) return pass({ code: 'loaded' })
  if (!isComplete) return UNFINISHED
  if (eventsOf(events, 'skill-denied').some((denial) => isIt(denial.skill))) return unknown({ code: 'load-refused' })
  return eventsOf(events, 'skills-listed').some(({ skills }) => skills.some(isIt))
    ? fail({ code: 'not-loaded' })
    : unknown({ code: 'not-offered' })
}

/** Goes by each skill's first load. Other skills may load in between. */
export const skillsInOrder: Reader = (order, conversation, all) => {
  const { events } = conversation
  const skills = stepsOf(order)
  const unloaded = skills.flatMap((step): Reading[] => {
    const { result, detail } = skillTriggered(step, conversation, all)
    return result === 'pass' ? [] : [{ result, detail: { code: 'step', step, detail } }]
  })
  const [first] = unloaded
  // A skill that could not load may be why a later one did not.
  if (first) return unloaded.find(({ result }) => result === 'not-measured') ?? first
  const placeOf = (skill: string): number =>
    events.findIndex((event) => event.type === 'skill-loaded' && isSkill(event.skill, skill))
  const steps = skills.toSorted((a, b) => placeOf(a) - placeOf(b))
  // One command that prints two skills' files gives the model both at once.
  const isWithNext = (skill: string, index: number): boolean => {
    const next = steps[index + 1]
    const between = next === undefined ? [] : events.slice(placeOf(skill), placeOf(next) + 1)
    return between.length > 0 && between.every((event) => event.type === 'skill-loaded' && event.inferred)
  }
  if (steps.some(isWithNext)) return unknown({ code: 'loaded-together' })
  return (steps.every((skill, index) => skill === skills[index]) ? pass : fail)({ code: 'load-order', steps })
}
