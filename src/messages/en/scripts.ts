export const SCRIPTS = {
  'script-run.whole': 'The whole test run',

  'stopped.output': 'The program printed more than {limit, number} MB, and was stopped.',
  'stopped.timeout': 'The program did not end within {seconds} seconds, and was stopped.',
  'stopped.signal': 'The program was killed by {signal}.',
  'stopped.not-started': 'The program could not be started: {cause}.',
} as const
