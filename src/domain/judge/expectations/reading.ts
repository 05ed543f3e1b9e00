import type { Expectation, Result } from '../../model/expectation'
import { isBlank } from '../../model/words'
import type { Conversation } from '../conversation'
import type { Detail } from './detail'

export interface Reading {
  readonly result: Result
  readonly detail: Detail
}

/** `all` are the case's expectations. */
export type Reader = (value: string, conversation: Conversation, all: readonly Expectation[]) => Reading

export const pass = (detail: Detail): Reading => ({ result: 'pass', detail })
export const fail = (detail: Detail): Reading => ({ result: 'fail', detail })
export const unknown = (detail: Detail): Reading => ({ result: 'not-measured', detail })

export const UNFINISHED = unknown({ code: 'unfinished' })
export const UNTESTED = unknown({ code: 'untested' })
export const UNSEEN = unknown({ code: 'unseen' })

export function negated({ result, detail }: Reading): Reading {
  return { result: result === 'pass' ? 'fail' : result === 'fail' ? 'pass' : result, detail }
}

export function onReply(read: (value: string, reply: string) => Reading): Reader {
  return (value, { isComplete, isStated, reply }) => {
    if (!isComplete) return UNFINISHED
    return isBlank(reply) ? unknown({ code: isStated ? 'not-pasted' : 'empty' }) : read(value, reply)
  }
}
