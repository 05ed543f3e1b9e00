import '@fontsource-variable/inter/wght.css'
import './common/theme.css'
import './common/controls.css'
// Before the screens, so that its key listener comes before theirs.
import './common/input-method'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { speak } from '../messages/language'
import { useLanguage } from './common/language'
import { actWhenReady, connect, desktop } from './connection'
import { setStore, useStore } from './store'
import { App } from './shell/App'

desktop?.onImport(
  (paths) => void actWhenReady(async () => (await import('./history/import-records')).importRecords(paths)),
)
desktop?.onMenu((command) => {
  // An open dialog may hold text that the tester has typed.
  if (!useStore.getState().dialog)
    setStore(
      command === 'palette' || command === 'shortcuts' || command === 'language'
        ? { dialog: command }
        : { tab: command },
    )
})
await speak(useLanguage.getState().language)
const root = document.getElementById('root')
// At once, so that the first frame has it.
if (root) flushSync(() => createRoot(root).render(<App />))
connect()
