import { app, BrowserWindow } from 'electron'

app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 860 }).loadURL('data:text/html,<h1>Empty</h1>'))
