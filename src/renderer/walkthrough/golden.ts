import { phrase } from '../../messages/phrase'
import { engine } from '../connection'
import { act, showDone } from '../store'

export function makeGolden(attemptId: string, note: string): Promise<boolean> {
  return act(() => engine.makeGolden(attemptId, note).then(() => showDone(phrase('walk.golden.done'))))
}
