import type { Reading } from '../../model/expectation'
import type { Conversation } from '../conversation'

export type Reader = (value: string, conversation: Conversation) => Reading

export const pass = (detail: string): Reading => ({ result: 'pass', detail })
export const fail = (detail: string): Reading => ({ result: 'fail', detail })
export const unknown = (detail: string): Reading => ({ result: 'not-measured', detail })

export const UNFINISHED = unknown('The turn did not complete.')
export const UNTESTED = unknown('The attempt ended before it was tested.')
export const UNSEEN = unknown('This agent gives no evidence of that.')

export function negated({ result, detail }: Reading): Reading {
  return { result: result === 'pass' ? 'fail' : result === 'fail' ? 'pass' : result, detail }
}

export function onReply(read: (value: string, reply: string) => Reading): Reader {
  return (value, { isComplete, isStated, reply }) => {
    if (!isComplete) return UNFINISHED
    return isStated && !reply ? unknown('No reply was pasted.') : read(value, reply)
  }
}
