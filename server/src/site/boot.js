// Runs before the first paint. The hints are a copy of three settings; the store has the real ones.
{
  const page = document.documentElement;
  let hints = '';
  try {
    hints = localStorage.getItem('first-paint') ?? '';
  } catch (refusal) {
    console.warn(refusal);
  }
  const [theme, language, foyer] = hints.split(',');
  if (foyer === 'skip' && location.pathname === '/' && location.search !== '?stay') {
    page.hidden = true;
    location.replace('/room');
  }
  page.dataset.theme = theme || 'night';
  page.lang = language || (navigator.language.startsWith('zh') ? 'zh-Hans' : 'en');

  // "Saved" is to mean "on disk".
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (stores, mode) {
    return begin.call(this, stores, mode, { durability: 'strict' });
  };

  // Has the browser open its database files while the page's code is still on its way.
  indexedDB.databases?.().catch(console.warn);

  addEventListener('beforeinstallprompt', (offer) => {
    offer.preventDefault();
    Object.assign(window, { installOffer: offer });
  });
  addEventListener('appinstalled', () => Object.assign(window, { installOffer: null }));
}
