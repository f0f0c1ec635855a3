// Put the lessons that teach a topic ahead of Sphinx's own results, which favour the API's names.
// A lesson teaches what its title, its headings and the glossary's links to it name.
(() => {
  const WEIGHTS = { title: 5, term: 4, heading: 1.2, mention: 0.35 };
  const FIRST = 1000; // above any of Sphinx's scores
  const MENTIONED = 6; // above its score for a word in the text, and below that for a title or a name
  const FILLER = /^(an?|the|of|and|to|in|is|are|do|does|i|my|what|how|why|vs|versus|s)$/;

  // Case, hyphens, endings and British or American spelling make no difference.
  const stemmer = new Stemmer();
  const words = (text) =>
    (text.normalize("NFKC").toLowerCase().replaceAll("×", "x").match(/[\p{L}\p{N}]+/gu) ?? [])
      .filter((word) => !FILLER.test(word))
      .map((word) => word.replace(/(?<=...)is(?=e|ing|ation)/, "iz").replace(/(?<=...)our/, "or"))
      .map((word) => stemmer.stemWord(word).replace(/(?<=...)ic$/, ""));

  // Count the places where `part` is in `whole`. Spaces do not matter, so "holdout" is "hold-out".
  const count = (part, whole) => {
    const wanted = part.join("");
    return whole.filter((_, i) => {
      let run = "";
      while (i < whole.length && run.length < wanted.length) run += whole[i++];
      return wanted && run === wanted;
    }).length;
  };

  // How well a name fits the query: 1 if they are the same, less if one holds the other.
  const fit = (query, text) => {
    const name = words(text);
    const [short, long] = [query, name].sort((a, b) => a.join("").length - b.join("").length);
    const share = short.join("").length / long.join("").length;
    if (count(short, long)) return share === 1 ? 1 : 0.7 * share;
    const begun = short === query && query.join("").length > 3;
    return begun && name.join("").startsWith(query.join("")) ? 0.5 * share : 0;
  };
  const best = (query, names) => Math.max(0, ...names.map((name) => fit(query, name)));

  const rank = (query, lesson) => {
    const topic = lesson.title.replace(/^\d+ · /, "");
    const title = best(query, [topic, ...topic.split(" and ")]);
    const sections = lesson.sections.map((section) => ({
      ...section,
      fit: section === lesson.sections[0] ? 0 : fit(query, section.heading),
      mentions: count(query, (section.words ??= words(section.text))),
    }));
    const mentions = sections.reduce((sum, section) => sum + section.mentions, 0);
    const [place] = sections.sort((a, b) => b.fit - a.fit || b.mentions - a.mentions);
    const named =
      WEIGHTS.title * title + WEIGHTS.term * best(query, lesson.terms) + WEIGHTS.heading * place.fit;
    if (!named && !mentions) return [];
    const score = (named ? FIRST : MENTIONED) + named + WEIGHTS.mention * Math.log1p(mentions);
    const whole = title || place.id === lesson.sections[0].id;
    const label = whole ? lesson.title : `${lesson.title} > ${place.heading}`;
    return [[lesson.name, label, whole ? "" : `#${place.id}`, null, score, "", "text"]];
  };

  // Sphinx's results are [page, title, anchor, description, score, file, kind], with the best last.
  const sphinx = Search._performSearch;
  Search._performSearch = (text, ...rest) => {
    const ours = LESSONS.flatMap((lesson) => rank(words(text), lesson));
    const others = sphinx(text, ...rest).filter(([page]) => !ours.some(([name]) => name === page));
    return [...others, ...ours.reverse()].sort((a, b) => a[4] - b[4]);
  };
})();
