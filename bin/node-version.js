// bin/ runs before any catalogue is built, so it gives each message in both languages.
const [major, minor] = process.versions.node.split('.').map(Number)

/** better-sqlite3 crashes an older Node outright. */
export const isNodeRecent = major > 22 || (major === 22 && minor >= 14)

export const NODE_TOO_OLD =
  `Skillwalk needs Node 22.14 or later, and this is Node ${process.versions.node}.\n` +
  'Install Node 24 from https://nodejs.org, or install micromamba and use `npm start`, which then fetches it.\n' +
  `Skillwalk 需要 Node 22.14 或更高版本，当前是 Node ${process.versions.node}。\n` +
  '请从 https://nodejs.org 安装 Node 24；或安装 micromamba 后运行 `npm start`，它会自动下载。'
