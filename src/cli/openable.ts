import { findSkills } from '../engine/skills/discovery'
import { zipAt } from '../engine/zips/named'

/** The full path of a folder or a zip for the app. One that cannot open is refused here, before the app starts. */
export async function openable(given: string): Promise<string> {
  const zip = zipAt(given)
  if (!zip) return (await findSkills(given)).root
  const { readZip } = await import('../engine/zips')
  await readZip(zip)
  return zip
}
