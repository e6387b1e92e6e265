// Served in place of the checkout's file. The runner keeps the time, and hears the results through a binding.
if (window === top && !opener && window.wptRunner) {
  const send = window.wptRunner;
  const { stringify } = JSON;
  const summarize = ({ name, status, message }) => ({ name, status, message: message ?? '' });
  setup({ output: false, explicit_timeout: true });
  window.wptTimeOut = timeout;
  add_completion_callback((tests, harness) => {
    send(stringify({ results: { ...summarize(harness), subtests: tests.map(summarize) } }));
  });
} else {
  setup({ output: !window.wptRunner });
}
