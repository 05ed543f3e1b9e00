import { useEffect, useRef } from 'react'
import type { RoutingView } from '../../domain/contract/routing'
import type { Library } from '../../domain/model/library'
import { refresh, useAnswer } from '../common/use-answer'
import { engine } from '../connection'

const SETTLING_MS = 300
const WHILE_RUNNING_MS = 3000

/** The board follows the disk and the store, so its news says when to ask again. */
export function useRouting(library: Library, isRunning: boolean): RoutingView | undefined {
  const asked = useRef<Library | null>(library)
  useEffect(() => {
    if (!isRunning) return
    const timer = setInterval(() => refresh('readRouting'), WHILE_RUNNING_MS)
    return () => (clearInterval(timer), refresh('readRouting'))
  }, [isRunning])
  useEffect(() => {
    if (isRunning || library.isChecking || asked.current === library) return
    const timer = setTimeout(() => ((asked.current = library), refresh('readRouting')), SETTLING_MS)
    return () => clearTimeout(timer)
  }, [library, isRunning])
  return useAnswer(['readRouting', library.folder], () => engine.readRouting())
}
