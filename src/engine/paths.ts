import envPaths from 'env-paths'
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

/** This file is two folders deep both as source and as built. */
export const APP_FOLDER = join(import.meta.dirname, '..', '..')
export const RENDERER_FOLDER = join(APP_FOLDER, 'out', 'renderer')
/** In a package they lie beside the archive, where other programs can read them. */
export const RESOURCES = join(APP_FOLDER.replace(/\.asar$/, '.asar.unpacked'), 'resources')
/** The helpers that run inside Python and Node. */
export const RUNNERS = join(RESOURCES, 'runners')

export function dataFolder(): string {
  return resolve(process.env.SKILLWALK_HOME || envPaths('skillwalk', { suffix: '' }).data)
}

/** Where an attempt's files are unpacked, to be shown in the system's file manager. */
export function shownFolder(data = dataFolder()): string {
  return join(data, 'shown')
}

/** A path as it is typed or pasted: in Explorer's or a shell's quotes, as a `file:` address, or from the home folder. */
export function typedPath(given: string): string {
  if (existsSync(given)) return given
  // Windows' Properties dialog copies an invisible mark of direction with it.
  const bare = given
    .replace(/[\u200e\u202a-\u202e]/g, '')
    .trim()
    .replace(/^(?:& )?["'`“‘「]\s*(.*?)\s*["'`”’」]$/, '$1')
    .replace(/^(~|\$HOME|%USERPROFILE%)(?=$|[/\\])/, () => homedir())
  if (/^file:\/\/\//i.test(bare)) return fileURLToPath(bare)
  return sep === '/' && !existsSync(bare) ? bare.replace(/\\([^\w\p{L}])/gu, '$1') : bare
}

/** With forward slashes, on Windows too. */
export function slashed(path: string): string {
  return sep === '/' ? path : path.replace(/\\+/g, '/')
}

/** As paths are stored and shown. */
export function pathFrom(folder: string, path: string): string {
  return slashed(relative(folder, path))
}

/** True for the folder itself too. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** The folder, then each one above it, as far as `top`. */
export function ancestorsOf(folder: string, top?: string): string[] {
  return folder === top || dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder), top)]
}
