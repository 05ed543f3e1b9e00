export const DUMMY_KEY = 'dummy-key-for-tests'

export const XML_LIST = ['<available_skills>', /<skill>\s*<name>(.*?)<\/name>\s*<description>([^]*?)<\/description>/g]

export const stringsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn)

export const textWith = (json, mark) => stringsIn(JSON.parse(json)).find((text) => text.includes(mark)) ?? ''

/** The last text with this mark that the scripted model was sent. */
export const sent = ({ model }, mark) => model.requests.map(({ raw }) => textWith(raw, mark)).findLast(Boolean) ?? ''

export function fromXml(sandbox) {
  const entries = sent(sandbox, '</available_skills>').matchAll(
    /<skill>\s*(<name>.*?<\/name>)\s*(<description>.*?<\/description>)\s*<location>(.*?)<\/location>/gs,
  )
  return [...entries].flatMap(([, name, description, path]) => {
    const folder = /\/skills\/(sw-[^/]+)\//.exec(path)?.[1]
    return folder ? [[folder, `${name}\n${description}`]] : []
  })
}
