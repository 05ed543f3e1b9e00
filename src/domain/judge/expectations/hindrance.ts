import { eventsOf, type Evidence, type Lack } from '../../model/evidence'
import { clip, oneLine } from '../../model/words'
import { executedPrograms, isInterpreter, nameOf } from '../executed'
import type { Detail } from './detail'

/** The last thing that a command lacked, unless the same script worked later, as it does once a package is installed. */
function lackIn(events: Evidence): Lack | undefined {
  const results = eventsOf(events, 'tool-result')
  if (!results.some(({ lack }) => lack)) return undefined
  const commands = new Map(eventsOf(events, 'tool-call').map(({ id, command = '' }) => [id, command]))
  const programsOf = (id: string): string[] => executedPrograms(commands.get(id) ?? '').map(nameOf)
  return results.findLast(({ id, lack }, index) => {
    if (!lack) return false
    const stopped = programsOf(id).filter((name) => !isInterpreter(name) && (name.includes('.') || name === lack.name))
    const later = results.slice(index + 1).filter((each) => each.status === 'ok' && !each.lack)
    return !later.some((each) => programsOf(each.id).some((name) => stopped.includes(name)))
  })?.lack
}

/** What stopped the agent from doing its work, through no fault of the skill. */
export function hindranceIn(events: Evidence): Detail | null {
  const lack = lackIn(events)
  if (lack) return { code: 'lack', ...lack }
  const denied = eventsOf(events, 'tool-result').find(({ status }) => status === 'denied')
  if (!denied) return null
  const { command, summary = '' } = eventsOf(events, 'tool-call').find(({ id }) => id === denied.id) ?? {}
  return { code: 'restricted', call: clip(oneLine(command ?? summary), 80), isCommand: command !== undefined }
}
