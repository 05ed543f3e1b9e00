import '@fontsource-variable/inter/wght.css'
import './common/theme.css'
import './common/controls.css'
import { createRoot } from 'react-dom/client'
import { connect, desktop } from './connection'
import { importRecords } from './history/import-records'
import { act, setStore, useStore } from './store'
import { App } from './shell/App'

desktop?.onImport((paths) => void act(() => importRecords(paths)))
desktop?.onMenu((command) => {
  // An open dialog may hold text that the tester has typed.
  if (!useStore.getState().dialog)
    setStore(command === 'palette' || command === 'shortcuts' ? { dialog: command } : { tab: command })
})
connect()
const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
