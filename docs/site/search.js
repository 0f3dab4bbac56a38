// Full-text search. SEARCH_INDEX has [address, page, heading, text, terms] for each section, where
// the terms are those that it sets in bold.
{
  const field = document.getElementById("search");
  const list = document.getElementById("found");
  const MOST = 20;

  // "work group", "work-group" and "Work_Group" are the same. The length stays, for the excerpt.
  const fold = (text) => text.toLowerCase().replace(/_|\b-/g, " ");

  // 0 unless the section has every word. Best is where a term is explained, then a heading, then
  // the words side by side. Lessons come before the reference of common/.
  function score([address, page, heading, text, terms], phrase) {
    const name = fold(heading || page);
    const all = fold(`${page} ${heading} ${text}`);
    if (!phrase.split(" ").every((word) => all.includes(word))) return 0;
    const times = all.split(phrase).length - 1;
    const explains = terms.some((term) => [phrase, `${phrase}s`].includes(fold(term)));
    const points = Math.min(times, 8) + 20 * explains + 10 * name.includes(phrase);
    return (1 + points) * (/_8h|^struct/.test(address) ? 0.5 : 1);
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function result([address, page, heading, text], phrase) {
    const sought = fold(text).includes(phrase) ? phrase : phrase.split(" ")[0];
    const at = fold(text).indexOf(sought);
    const end = at + sought.length;
    const excerpt =
      at < 0
        ? [text.slice(0, 110)]
        : [
            at > 40 ? "…" + text.slice(at - 40, at) : text.slice(0, at),
            element("mark", text.slice(at, end)),
            text.slice(end, end + 70),
          ];
    const name = element("b", heading ? `${page} › ${heading}` : page);
    const link = element("a", name, element("small", ...excerpt, "…"));
    // Where there is no heading to go to, as in a long table, the browser looks for the words.
    const words = encodeURIComponent(text.slice(at, end)).replaceAll("-", "%2D");
    link.href = heading || at < 300 ? address : `${address}#:~:text=${words}`;
    return element("li", link);
  }

  function show() {
    const phrase = fold(field.value).trim().replace(/\s+/g, " ");
    list.hidden = !phrase || !window.SEARCH_INDEX;
    if (list.hidden) return;
    const best = SEARCH_INDEX.map((entry) => ({ entry, points: score(entry, phrase) }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points)
      .slice(0, MOST);
    list.replaceChildren(...best.map(({ entry }) => result(entry, phrase)));
    if (!best.length) list.append(element("li", `Nothing has “${field.value.trim()}”.`));
    list.scrollTop = 0;
  }

  // The index is a script, since a page opened from a file may not fetch.
  function loadIndex() {
    const script = Object.assign(element("script"), { src: "search_index.js", onload: show });
    document.head.append(script);
  }

  field.addEventListener("focus", loadIndex, { once: true });
  field.addEventListener("input", show);
  document.addEventListener("click", (event) => {
    if (event.target === field) show();
    else list.hidden = true;
  });
  document.getElementById("bar").addEventListener("keydown", (event) => {
    const stops = [field, ...list.querySelectorAll("a")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") list.hidden = true;
    if (list.hidden) return;
    if (event.key === "Enter" && event.target === field) stops[1]?.click();
    if (move) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + move]?.focus();
    }
  });
}
