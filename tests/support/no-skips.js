// A reporter for both test runners. With TEST_FORBID_SKIPS=1, a skipped test fails the run.
export default class NoSkips {
  skipped = []

  onTestCaseResult(test) {
    if (test.result().state === 'skipped') this.skipped.push(test.fullName)
  }

  onTestRunEnd() {
    if (this.onEnd()) process.exitCode = 1
  }

  onTestEnd(test, { status }) {
    if (status === 'skipped') this.skipped.push(test.title)
  }

  onEnd() {
    if (process.env.TEST_FORBID_SKIPS !== '1' || this.skipped.length === 0) return undefined
    console.error(`These tests were skipped, which is not allowed here:\n${this.skipped.join('\n')}`)
    return { status: 'failed' }
  }
}
