export const SELF_TEST_SCREEN = {
  'self-test-screen.title': 'Self-test of {name}',
  'self-test-screen.saved': 'Saved {path}, with no keys or names in it.',
  'self-test-screen.steps': 'Steps',
  'self-test-screen.report': 'Save a report…',
  'self-test-screen.send-again': 'Send them again',
  'self-test-screen.send': 'Send two prompts',

  'self-test-screen.running': 'running',
  'self-test-screen.button': 'Self-test',
  'self-test-screen.try': 'Try it with two prompts',
  'self-test-screen.decline': 'No thanks',
} as const
