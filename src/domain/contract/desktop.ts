import type { Language } from '../model/language'
import { pageOrigin } from './pages'

export const SCREENS = [
  'overview',
  'checks',
  'scripts',
  'cases',
  'walkthrough',
  'sampling',
  'gallery',
  'history',
] as const
export type ScreenId = (typeof SCREENS)[number]

export type MenuCommand = ScreenId | 'palette' | 'shortcuts' | 'language'

/** What the preload offers the page. It is absent in a browser. */
export interface Desktop {
  /** No folder was given at launch, and no walkthrough is due to resume. */
  readonly startsAtHome: boolean
  /** Whether the next launch would resume a walkthrough. */
  noteResumes(resumes: boolean): void
  /** The user has chosen a language, and the menu must follow. Null is the system's. */
  noteLanguage(choice: Language | null): void
  /** Asks for a port to the engine, which arrives as a window message. Starts the engine if it has stopped. */
  connect(): void
  chooseFolder(): Promise<string | null>
  chooseZip(): Promise<string | null>
  pathOf(file: File): string
  /** Asks where to save a file that the engine will write. Null when the user cancels. */
  chooseFile(fileName: string): Promise<string | null>
  /** Asks where, then writes. Resolves to the path, or to null when the user cancels. */
  saveFile(fileName: string, content: string | Uint8Array): Promise<string | null>
  /** The same, for a page that is printed to PDF. */
  savePdf(fileName: string, html: string): Promise<string | null>
  /** For a file that the engine has unpacked. */
  showInFolder(folder: string, path: string): void
  /** The page has no permission of its own, not even for the clipboard. */
  copy(text: string): Promise<void>
  /** On the task bar, from 0 to 1. Null clears it. */
  showProgress(share: number | null): void
  /** Only if the tester is in another window. */
  notify(title: string, body: string): void
  /** Asks whether to go on, though a review would be lost. */
  confirmLoss(): Promise<boolean>
  /** Goes on with the close, quit or reload that the page has held up, or gives it up. */
  leave(goesOn: boolean): void
  onMenu(listener: (command: MenuCommand) => void): void
  onEngineStopped(listener: (exitCode: number) => void): void
  onOpenFolder(listener: (folder: string) => void): void
  onImport(listener: (paths: readonly string[]) => void): void
}

export const CHANNELS = {
  connect: 'skillwalk:connect',
  port: 'skillwalk:port',
  resumes: 'skillwalk:resumes',
  language: 'skillwalk:language',
  chooseFolder: 'skillwalk:choose-folder',
  chooseZip: 'skillwalk:choose-zip',
  chooseFile: 'skillwalk:choose-file',
  saveFile: 'skillwalk:save-file',
  savePdf: 'skillwalk:save-pdf',
  import: 'skillwalk:import',
  showInFolder: 'skillwalk:show-in-folder',
  copy: 'skillwalk:copy',
  progress: 'skillwalk:progress',
  notify: 'skillwalk:notify',
  confirmLoss: 'skillwalk:confirm-loss',
  leave: 'skillwalk:leave',
  menu: 'skillwalk:menu',
  engineStopped: 'skillwalk:engine-stopped',
  openFolder: 'skillwalk:open-folder',
} as const

/** How the main process gives the preload `startsAtHome`. */
export const AT_HOME = '--skillwalk-at-home'

/** Under this, the app's own origin serves what attempts produced, but runs none of it. */
export const FILES_PATH = '/files/'

/** Sent with the page by the desktop app and by `serve`. xterm.js needs the inline styles. */
// Not translated: an HTTP header.
export const contentSecurityPolicy = (app: URL): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data:",
    "media-src 'self'",
    // It also keeps a generated page from navigating its frame to another site.
    `frame-src ${pageOrigin(app, '*')}`,
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
