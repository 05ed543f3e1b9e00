// One package's share of a project's lockfile, so that it can be installed alone at the same versions and checksums.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import satisfies from 'semver/functions/satisfies.js'

const allows = (list, value) =>
  !list || (!list.includes(`!${value}`) && (list.includes(value) || list.every((each) => each.startsWith('!'))))

/** npm leaves out an optional package that is for another system, or for another Node. */
function isForThisSystem({ optional, os, cpu, libc, engines }) {
  if (!optional) return true
  const isForThisLibc = () => allows(libc, process.report.getReport().header.glibcVersionRuntime ? 'glibc' : 'musl')
  return (
    allows(os, process.platform) &&
    allows(cpu, process.arch) &&
    satisfies(process.versions.node, engines?.node ?? '*') &&
    (!libc || isForThisLibc())
  )
}

/** Where Node would find `name` from the package at `from`. */
function resolve(packages, from, name) {
  const path = `${from && `${from}/`}node_modules/${name}`
  if (packages[path] || !from) return packages[path] && path
  return resolve(packages, from.slice(0, Math.max(0, from.lastIndexOf('/node_modules/'))), name)
}

function reachedFrom(packages, name, isWanted = () => true) {
  const paths = new Set([`node_modules/${name}`])
  for (const path of paths) {
    const { dependencies, optionalDependencies, peerDependencies } = packages[path]
    for (const each of Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })) {
      const found = resolve(packages, path, each)
      if (found && isWanted(packages[found])) paths.add(found)
    }
  }
  return [...paths].sort()
}

/** `files` make a project of that package alone. `paths` are the packages that its install must have here. */
export function pinsOf(project, name) {
  const read = (file) => JSON.parse(readFileSync(join(project, file), 'utf8'))
  const { packages, lockfileVersion } = read('package-lock.json')
  const { version } = packages[`node_modules/${name}`]
  const root = { name: 'skillwalk-demo-agent', dependencies: { [name]: version } }
  const own = Object.fromEntries(reachedFrom(packages, name).map((path) => [path, packages[path]]))
  return {
    ...{ name, version, paths: reachedFrom(packages, name, isForThisSystem) },
    allowsScripts: read('package.json').allowScripts?.[name] === true,
    files: {
      'package.json': JSON.stringify(root),
      'package-lock.json': JSON.stringify({ name: root.name, lockfileVersion, packages: { '': root, ...own } }),
    },
  }
}
