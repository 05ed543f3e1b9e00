// Checks that every sentence is in the catalogue, in each language. Give parts of paths to see only those files' faults.
import { catalogueOf, translationFaults } from './catalogues.js'
import { strayText } from './stray.js'
import { parseAll } from './syntax.js'
import { unusedCodes, useFaults } from './uses.js'

const [english, chinese] = ['en', 'zh-CN'].map((language) => catalogueOf(parseAll(`src/messages/${language}/**/*.ts`)))
const sources = parseAll('src/**/*.{ts,tsx}', ['src/messages/{en,zh-CN}/**'])
const parts = process.argv.slice(2)
const isWanted = (path) => parts.length === 0 || parts.some((part) => path.includes(part))
const faults = [
  ...[english, chinese].flatMap((each) => each.faults),
  ...translationFaults(english.entries, chinese.entries),
  ...unusedCodes(sources, english.entries),
  ...sources
    .filter(({ path }) => isWanted(path))
    .flatMap((file) => [...strayText(file), ...useFaults(file, english.entries)]),
].filter((fault) => isWanted(fault.split(' ')[0]))

for (const fault of faults) console.error(fault)
if (faults.length > 0) {
  console.error('See “Words that users read” in docs/architecture.md.')
  process.exitCode = 1
}
