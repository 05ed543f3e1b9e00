import { engine } from '../connection'
import { showTab } from '../library/view'
import { useStore } from '../store'

export function showRouting(): void {
  const library = useStore.getState().engine?.library
  if (library) showTab(library.folder, 'routing')
}

const partsOf = (path: string): string[] => path.split(/[/\\]/).filter((part) => part !== '.' && part !== '')

/** From the open skill's folder, and its library's path from there. */
export async function openRouting(skill: string, from: string): Promise<void> {
  const wanted = partsOf(from).reduce(
    (path, part) => (part === '..' ? path.slice(0, -1) : [...path, part]),
    partsOf(skill),
  )
  await engine.closeSkill()
  // Opening it again would cancel a run that is under way.
  if (partsOf(useStore.getState().engine?.library?.folder ?? '').join('/') !== wanted.join('/')) {
    await engine.openFolder(`${skill}/${from}`)
    // A library whose root is a skill opens as that skill.
    await engine.closeSkill()
  }
  showRouting()
}
