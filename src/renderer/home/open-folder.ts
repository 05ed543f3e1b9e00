import { desktop, engine } from '../connection'
import { act } from '../store'

export const openFolder = (path: string): Promise<boolean> => act(() => engine.openFolder(path))

export async function chooseFolder(): Promise<void> {
  const folder = await desktop?.chooseFolder()
  if (folder) await openFolder(folder)
}
