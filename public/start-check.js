// This script tells index.html why Waver has not started. It is not built, and keeps to the syntax
// of 2009, so that it runs in the browsers that cannot even parse the app.
(function () {
  var SLOW_MS = 10000;
  var page = document.documentElement;

  function has(owner, name) {
    return Boolean(owner && owner[name]);
  }

  // Waver uses each of these. The first three came last to Chrome, Firefox and Safari in turn.
  var newEnough =
    has(window.URL, 'canParse') &&
    has(window.Intl, 'Segmenter') &&
    has(window.AbortSignal, 'any') &&
    has(Array.prototype, 'toSorted') &&
    has(window, 'structuredClone') &&
    has(window, 'Worker') &&
    'noModule' in document.createElement('script');

  if (!newEnough) return page.setAttribute('data-start', 'too-old');

  page.setAttribute('data-start', 'loading');
  var timer = setTimeout(function () {
    page.setAttribute('data-start', 'slow');
  }, SLOW_MS);
  // By this event the app's script has run or failed. If it ran, it has removed the notice.
  document.addEventListener('DOMContentLoaded', function () {
    clearTimeout(timer);
    page.removeAttribute('data-start');
  });
})();
