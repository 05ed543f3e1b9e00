import { actWhenReady, desktop, engine } from '../connection'

export const openFolder = (path: string): Promise<boolean> => actWhenReady(() => engine.openFolder(path))

export async function chooseFolder(): Promise<void> {
  const folder = await desktop?.chooseFolder()
  if (folder) await openFolder(folder)
}
