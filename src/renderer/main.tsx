import '@fontsource-variable/inter/wght.css'
import './common/theme.css'
import './common/controls.css'
import { createRoot } from 'react-dom/client'
import { connect, desktop } from './connection'
import { importRecords } from './history/import-records'
import { act } from './store'
import { App } from './shell/App'

desktop?.onImport((paths) => void act(() => importRecords(paths)))
connect()
const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
