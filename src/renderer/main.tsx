import '@fontsource-variable/inter/wght.css'
import './common/theme.css'
import './common/controls.css'
import { createRoot } from 'react-dom/client'
import { connect } from './connection'
import { App } from './shell/App'

connect()
const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
