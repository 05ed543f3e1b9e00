/** For a pure function of an object that is never changed. */
export function memo<Given extends object, Answer>(work: (given: Given) => Answer): (given: Given) => Answer {
  const answers = new WeakMap<Given, Answer>()
  return (given) => {
    if (!answers.has(given)) answers.set(given, work(given))
    return answers.get(given) as Answer
  }
}
