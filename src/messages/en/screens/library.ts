export const LIBRARY_SCREEN = {
  'library-screen.home': 'Home',
  'library-screen.checking': '{done, number} of {count, plural, one {# skill} other {# skills}} checked',
  'library-screen.checked': '{count, plural, one {# skill} other {# skills}}, {broken, number} with errors',
  'library-screen.only-faults': 'With errors or warnings',
  'library-screen.filter-hint': 'Filter by name, path or description',
  'library-screen.no-match': 'No skill matches.',
  'library-screen.empty': 'There is no skill in {folder} now.',
}
