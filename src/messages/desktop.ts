import type { Call } from '../domain/contract/attention'
import type { ScreenId } from '../domain/contract/desktop'
import { clip, oneLine } from '../domain/model/words'
import { haltLabel, verdictsLabel } from './sampling'
import { say } from './say'

export function screenLabel(screen: ScreenId): string {
  return say(`screen.${screen}`)
}

function bodyOf(call: Call): string {
  if (call.code === 'ended') return verdictsLabel(call.verdicts)
  if (call.code === 'stopped') return haltLabel(call.halt)
  return call.code === 'starting' ? say('call.starting.body') : clip(oneLine(call.prompt), 120)
}

export function notificationOf(call: Call): { readonly title: string; readonly body: string } {
  return { title: say(`call.${call.code}`, call), body: bodyOf(call) }
}
