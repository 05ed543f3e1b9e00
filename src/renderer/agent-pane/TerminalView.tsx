import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react'
import type { Frame } from '../../domain/model/frame'
import { say } from '../../messages/say'
import { engine, terminalViews } from '../connection'
import { showProblem } from '../store'
import { createTerminal } from './xterm'

interface Props {
  readonly id: string
  readonly isLive: boolean
  readonly autoFocus?: boolean
}

/** Plays what a terminal has printed so far, then follows it while it is live. */
export function TerminalView({ id, isLive, autoFocus = false }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const isLiveNow = useEffectEvent(() => isLive)

  useEffect(() => {
    if (!element.current) return
    const { terminal, fit, scale } = createTerminal(element.current)
    const undrawn = new Set<() => void>()
    let isOpen = true
    let isCaughtUp = false
    let seq = -1

    const draw = (frame: Frame): Promise<void> => {
      if (!isOpen || frame.seq <= seq) return Promise.resolve()
      seq = frame.seq
      return new Promise((resolve) => {
        undrawn.add(resolve)
        terminal.write(frame.data, () => undrawn.delete(resolve) && resolve())
      })
    }
    const resize = (): void => {
      if (!isOpen || !isCaughtUp || !element.current?.offsetWidth) return
      // An agent that has gone cannot draw again at another size, so its rules and boxes would wrap.
      if (!isLiveNow()) return scale()
      fit()
      engine.resizeTerminal(terminal.cols, terminal.rows).catch(showProblem)
    }
    const replayed = engine
      .readTerminal(id)
      .then(async (frames) => {
        for (const frame of frames) {
          if (isOpen) terminal.resize(frame.cols, frame.rows)
          await draw(frame)
        }
        isCaughtUp = true
        resize()
      })
      .catch(showProblem)

    terminalViews.set(id, (frame) => (isLiveNow() ? replayed.then(() => draw(frame)) : Promise.resolve()))
    // During the replay, xterm.js would answer questions that the agent asked long ago.
    terminal.onData((data) => isCaughtUp && isLiveNow() && void engine.writeTerminal(id, data).catch(showProblem))
    const observer = new ResizeObserver(resize)
    observer.observe(element.current)
    if (autoFocus) terminal.focus()

    return () => {
      isOpen = false
      // A disposed terminal never calls back, and the agent waits for that.
      undrawn.forEach((resolve) => resolve())
      terminalViews.delete(id)
      observer.disconnect()
      terminal.dispose()
    }
  }, [id, autoFocus])

  // xterm.js labels its own input, and only in English.
  const label = say('pane.terminal.input')
  useEffect(() => element.current?.querySelector('textarea')?.setAttribute('aria-label', label), [label, id, autoFocus])

  return <div className={isLive ? 'terminal-view' : 'terminal-view replay'} ref={element} />
}
