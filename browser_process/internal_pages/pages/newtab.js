'use strict';
{
  /** @param {{bookmarks: Place[], examples: Link[]} | null} description */
  function show(description) {
    if (!description) return send({});
    const { bookmarks, examples } = description;
    byId('bookmarked').hidden = bookmarks.length === 0;
    const card = (/** @type {Link} */ { url }) =>
      make('a', { href: url }, make('span', { className: 'one-line' }), make('span', { className: 'one-line faint' }, url));
    showList(byId('bookmarks'), bookmarks, ({ url }) => url, card,
      (element, { title, url }) => setText(element.children[0], title || url));
    showList(byId('examples'), examples, ({ url }) => url, ({ url }) => make('a', { href: url, className: 'one-line' }),
      (element, { title }) => setText(element, title));
  }
  listen(show);
}
