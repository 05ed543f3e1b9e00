// Shows a long run on the task bar, and calls back a tester who has gone to another window.
import { callsBetween, shareDone } from '../../domain/contract/attention'
import { notificationOf } from '../../messages/desktop'
import { desktop } from '../connection'
import { useStore } from '../store'

useStore.subscribe(({ engine: now }, { engine: before }) => {
  if (!desktop || !now || !before || now === before) return
  if (shareDone(now) !== shareDone(before)) desktop.showProgress(shareDone(now))
  for (const { title, body } of callsBetween(before, now).map(notificationOf)) desktop.notify(title, body)
})
