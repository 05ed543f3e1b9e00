import { useEffect, useEffectEvent, useRef } from 'react'

/**
 * A key that is pressed while the chosen attempt is still on its way is meant for that attempt, so it waits for it.
 * `press` says whether it chose another attempt, for which the rest then wait.
 */
export function useHeldKeys(
  isReady: boolean,
  press: (key: string) => boolean,
): { hold: (key: string) => void; drop: () => void } {
  const held = useRef<string[]>([])
  const release = useEffectEvent(() => {
    let key = held.current.shift()
    while (key && !press(key)) key = held.current.shift()
  })
  useEffect(() => {
    if (isReady) release()
  })
  return {
    hold: (key) => void (isReady && held.current.length === 0 ? press(key) : held.current.push(key)),
    drop: () => void (held.current = []),
  }
}
