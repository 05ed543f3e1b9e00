import { actWhenReady, desktop, engine } from '../connection'

export const openFolder = (path: string): Promise<boolean> => actWhenReady(() => engine.openFolder(path))

export async function chooseFolder(): Promise<void> {
  const folder = await desktop?.chooseFolder()
  if (folder) await openFolder(folder)
}

export async function chooseZip(): Promise<void> {
  const zip = await desktop?.chooseZip()
  if (zip) await openFolder(zip)
}
