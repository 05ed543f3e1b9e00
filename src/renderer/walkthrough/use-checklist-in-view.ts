import { useEffect } from 'react'

/** One key says that every item is met, so the items must be in sight. Give the attempt's id once they can be ticked. */
export function useChecklistInView(attemptId: string | undefined): void {
  useEffect(() => {
    if (!attemptId) return
    const items = [...document.querySelectorAll('[data-checklist]')]
    // Of a list that does not fit, the start is shown.
    for (const item of [items.at(-1), items[0]]) item?.scrollIntoView({ block: 'nearest' })
  }, [attemptId])
}
