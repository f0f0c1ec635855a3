// Put the lessons that teach a topic ahead of Sphinx's own results, which favour the API's names.
// A lesson teaches what its title, its headings and the glossary's links to it name.
(() => {
  const WEIGHTS = { title: 5, term: 4, heading: 1.2, mention: 0.35 };
  const SURE = 2.5; // more than headings and shared words give
  const LEADING = 3; // how many lessons go first
  const FIRST = 1000; // above any of Sphinx's scores
  const MENTIONED = 6; // above its score for a word in the text, and below that for a title or a name
  const FILLER = /^(an?|the|of|and|to|in|is|are|do|does|i|my|what|how|why|vs|versus|s)$/;

  // Case, hyphens, endings and British or American spelling make no difference.
  const stemmer = new Stemmer();
  const words = (text) =>
    (text.normalize("NFKC").toLowerCase().replaceAll("×", "x").match(/[\p{L}\p{N}]+/gu) ?? [])
      .filter((word) => !FILLER.test(word))
      .map((word) => word.replace(/(?<=...)is(?=e|ing|ation)/, "iz").replace(/(?<=...)our/, "or"))
      .map((word) => stemmer.stemWord(word).replace(/(?<=...)(ic|anc)$/, ""));

  // Count the places where `part` is in `whole`. Spaces do not matter, so "holdout" is "hold-out".
  const count = (part, whole) => {
    const wanted = part.join("");
    return whole.filter((_, i) => {
      let run = "";
      while (i < whole.length && run.length < wanted.length) run += whole[i++];
      return wanted && run === wanted;
    }).length;
  };

  // How well a name fits the query: 1 if they are the same, and less if they only share words.
  const fit = (query, text) => {
    const name = words(text);
    const [asked, named] = [query.join(""), name.join("")];
    if (!asked || !named) return 0;
    if (asked === named) return 1;
    const shortened = (from) => name.map((word, i) => (i < from ? word : word[0])).join("");
    if (name.slice(1).some((_, from) => shortened(from) === asked)) return 0.7; // "nested CV"
    if (count(query, name) || (asked.length > 3 && named.startsWith(asked))) {
      return (0.7 * asked.length) / named.length;
    }
    const shared = query.filter((word) => name.includes(word)).length;
    return (0.4 * shared ** 2) / (query.length * name.length);
  };
  const best = (query, names) => Math.max(0, ...names.map((name) => fit(query, name)));

  const rank = (query, lesson) => {
    const topic = lesson.title.replace(/^\d+ · /, "");
    const title = best(query, [topic, ...topic.split(" and ")]);
    const sections = lesson.sections.map((section, i) => ({
      ...section,
      fit: i ? fit(query, section.heading) : 0,
      mentions: count(query, (section.words ??= words(`${section.heading} ${section.text}`))),
    }));
    const mentions = sections.reduce((sum, section) => sum + section.mentions, 0);
    const [place] = sections.sort((a, b) => b.fit - a.fit || b.mentions - a.mentions);
    const terms = lesson.terms.map(words);
    const covered = query.length > 1 && query.every((word) => terms.some((t) => `${t}` === word));
    const term = covered ? 1 : best(query, lesson.terms);
    const named = WEIGHTS.title * title + WEIGHTS.term * term + WEIGHTS.heading * place.fit;

    const all = [...terms, ...lesson.sections.map((section) => section.words)].flat();
    const whole = title || place.id === lesson.sections[0].id;
    return {
      named,
      weight: named + WEIGHTS.mention * Math.log1p(mentions),
      hasAll: count(query, all) || query.every((word) => all.some((w) => w.startsWith(word))),
      link: whole
        ? [lesson.name, lesson.title, ""]
        : [lesson.name, `${lesson.title} > ${place.heading}`, `#${place.id}`],
    };
  };

  // Sphinx's results are [page, title, anchor, description, score, file, kind], with the best last.
  const sphinx = Search._performSearch;
  Search._performSearch = (text, ...rest) => {
    const [query, found] = [words(text), sphinx(text, ...rest)];
    const ranked = LESSONS.map((lesson) => rank(query, lesson))
      .filter(({ weight }) => weight)
      .sort((a, b) => b.weight - a.weight);
    // A query that is typed as code, or is in another page's title, may be meant for that.
    const meant = found.filter(([page, title, anchor, , , , kind]) =>
      kind === "object"
        ? /[._]/.test(text)
        : !anchor && !LESSONS.some(({ name }) => name === page) && count(query, words(title)),
    );
    meant.forEach((result) => (result[4] += FIRST / 2));
    const isTopic = ranked.some(({ named, hasAll }) => hasAll && named > (meant.length ? SURE : 0));
    const ours = ranked.flatMap(({ link, weight, hasAll }, i) => {
      const base = isTopic && i < LEADING ? FIRST : hasAll ? MENTIONED : 0;
      return base || i < LEADING ? [[...link, null, base + weight, "", "text"]] : [];
    });
    const others = found.filter(([page]) => !ours.some(([name]) => name === page));
    return [...others, ...ours.reverse()].sort((a, b) => a[4] - b[4]);
  };
})();
