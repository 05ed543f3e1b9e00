import { engine } from '../connection'
import { showTab } from '../library/view'
import { useStore } from '../store'

export function showRouting(): void {
  const library = useStore.getState().engine?.library
  if (library) showTab(library.folder, 'routing')
}

/** From one of its skills. */
export async function openRouting(library: string): Promise<void> {
  await engine.openFolder(library)
  // A library whose root is a skill opens as that skill.
  await engine.closeSkill()
  showRouting()
}
