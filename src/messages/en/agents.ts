export const AGENTS = {
  'version.old': '{name} {version} is too old: Skillwalk needs {least} or newer.',
  'version.old.remedy': 'Update {path} the way you installed it, such as with `{install}`.',
  'version.slow': '{name} did not report its version within {seconds} seconds.',
  'version.slow.remedy':
    'Run `{command} --version` in a terminal, to see what it waits for: often the network, an update or a virus scan. Then try again.',
  'version.failed': '{name} at {path} failed as it was asked for its version. It said: “{said}”',
  'version.failed.remedy': 'Correct what it names, or install it again with `{install}`.',
  'version.unreadable':
    'The version of {name} is unknown: `{command} --version` printed {isSilent, select, true {nothing.} other {“{said}”}}',
  'version.unreadable.remedy':
    'Check that {path} is {name} itself. If it is a wrapper, have it pass `--version` on, or set the real path under “Agents on this machine”.',
  'version.unreleased': 'The version of {name} is unknown: {version} is a development build, which names no release.',
  'version.unreleased.remedy': 'Install a release, {least} or newer, with `{install}`.',
} as const
